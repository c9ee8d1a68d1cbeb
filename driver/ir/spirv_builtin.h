// OpenCL's built-in functions that take pointers: from SPIR's names and types to the device libraries'.
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

// SPIR numbers the spaces private 0, global 1, constant 2, local 3 and generic 4. Private pointers become
// flat ones, which are as wide as SPIR's, so every struct keeps its layout.
enum { SPACE_FLAT = 0, SPACE_LOCAL = 3, SPACE_CONSTANT = 4 };

static inline unsigned spirv_amdgpu_space(unsigned space) {
    return space == 2 ? SPACE_CONSTANT : space == 4 ? SPACE_FLAT : space;
}

// The name to call in place of `name`, both with their @. NULL when it is no such function.
const char *spirv_builtin_name(Arena *arena, const char *name, bool flat_is_default);
// Given spirv_builtin_name's result, appends its definition if the libraries' types differ from SPIR's.
bool spirv_builtin_define(Buffer *out, const char *name);
