// Refusing IR that is not valid, or not for the job's target.
#pragma once

#include "compile/pipeline.h"

// `text` is the source's IR, as it was written or as LLVM prints it.
bool ir_check_target(Pipeline *pipeline, const Source *source, Bytes text, Error *err);
// Runs LLVM's verifier, and checks the address spaces.
bool ir_verify(Pipeline *pipeline, const Source *source, Bytes text, Error *err);
