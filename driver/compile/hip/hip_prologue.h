// What a HIP source does before it includes hip_runtime.h.
#pragma once

#include "compile/pipeline.h"

typedef struct {
    bool includes_runtime; // by itself or through its own headers
    bool unclear;          // something came first whose effect is not known
    StrList macros;        // names defined or undefined before the include
} HipPrologue;

// The caller frees prologue->macros.
void hip_prologue_scan(HipPrologue *prologue, Pipeline *pipeline, const Source *source);
