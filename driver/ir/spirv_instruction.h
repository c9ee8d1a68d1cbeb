// Retargeting one line of a function's body.
#pragma once

#include "ir/spirv_rewrite.h"

// Appends what replaces the line at `index`, without the last line end.
bool spirv_add_instruction(Rewriter *rewriter, size_t index, Error *err);
// Appends the allocas of the body that starts at line `first`; spirv_add_instruction leaves them out. They
// must come before any memcpy: LLVM makes a loop of that, and an alloca after a loop is no longer part of the
// frame.
void spirv_add_allocas(Rewriter *rewriter, size_t first);
// Appends instructions that define `name` as a flat pointer to new private memory. `id` is unique within the
// function, and `alignment` is ", align N" or empty.
void spirv_add_variable(Rewriter *rewriter, Bytes name, const char *id, Bytes type, Bytes alignment);
// For a rewriter whose lines are the result. The rewrites match exact spellings, and a line that they miss
// would be valid IR with another meaning; this refuses it.
bool spirv_check_rewritten(const Rewriter *rewriter, Error *err);
