// The part of retargeting that goes token by token: address spaces, conventions and names.
#pragma once

#include "base/arena.h"
#include "base/strlist.h"
#include "base/vector.h"
#include "ir/ir_text.h"
#include "ir/spirv_retarget.h"

// Both with their @.
typedef struct {
    Bytes from;
    const char *to;
    bool is_idle; // a kernel that nothing calls
} Renaming;

typedef struct {
    Arena arena;
    Buffer *out;
    SpirvLibraries libraries;
    StrList lines;
    VECTOR(Renaming) renamings; // sorted
} Rewriter;

// Decides the new name of each function in `lines`.
bool rewriter_name_functions(Rewriter *rewriter, Error *err);
// NULL when the function keeps its name. A kernel has another only if it is called: that of a callable copy.
const char *rewriter_new_name(const Rewriter *rewriter, Bytes name);

// Appends text as AMDGPU has it. A numbered value %N becomes %spirv.N, so that new ones fit between.
void rewriter_add(Rewriter *rewriter, const char *text);
void rewriter_add_span(Rewriter *rewriter, Bytes text);
void rewriter_free(Rewriter *rewriter);
