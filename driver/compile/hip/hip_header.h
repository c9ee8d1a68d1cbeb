// Bringing in clang's HIP wrapper, and hip_runtime.h for a source that does not include it.
#pragma once

#include "compile/preamble/preamble_run.h"

#define HIP_RUNTIME_HEADER "hip/hip_runtime.h"
#define HIP_WRAPPER_HEADER "__clang_hip_runtime_wrapper.h"

// preamble_run, with those as the forced headers.
bool hip_header_run(Buffer *output, Pipeline *pipeline, SourceCommand command, Error *err);
