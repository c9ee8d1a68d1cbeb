// Retargeting a function's definition: its head, the structs that it takes by value, and its body.
#pragma once

#include "ir/spirv_rewrite.h"

// Appends the function that starts at line `index`, and leaves that at its last line. `name` lies in the
// first.
bool spirv_add_function(Rewriter *rewriter, size_t *index, Bytes name, Error *err);
// Appends the linkage that `text` starts with, then a visibility if it allows one. Returns the rest.
const char *spirv_add_linkage(Buffer *out, const char *text, const char *visibility);
