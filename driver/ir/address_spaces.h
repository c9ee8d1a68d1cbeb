// Finding uses of an address space that AMDGPU cannot have, which LLVM's verifier lets through.
#pragma once

#include "base/bytes.h"

typedef struct {
    Bytes line;
    const char *cause; // NULL when there is no mistake
    const char *cure;
} SpaceMistake;

// The first in a module, as LLVM prints it.
SpaceMistake address_spaces_find_mistake(Bytes ir_text);
