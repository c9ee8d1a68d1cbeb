// Intrinsics that the target lacks. clang checks a source's built-in functions, but nothing checks IR.
#pragma once

#include "compile/pipeline.h"

// Notes those that IR calls and that not every GPU has.
void intrinsics_note(Pipeline *pipeline, Bytes ir_text);
// LLVM encodes some as another GPU's instruction, which only its assembler notices. Fails if the compiler's
// assembly has one.
bool intrinsics_check_assembly(Pipeline *pipeline, Bytes assembly, Error *err);
// After a job has failed: when the cause is an operation that the target lacks, says so and is true.
bool intrinsics_explain_failure(Pipeline *pipeline, Error *err);
