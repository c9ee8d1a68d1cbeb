// What sets one release of comgr's LLVM apart. Code asks for a quirk by name, and never for a version.
#pragma once

#include "toolchain/compiler.h"

typedef enum {
#define X(name, first, last, reason) QUIRK_##name,
#include "toolchain/quirks.def"
#undef X
    QUIRK_COUNT,
} Quirk;

bool has_quirk(const CompilerInfo *info, Quirk quirk);
const char *quirk_reason(Quirk quirk);
