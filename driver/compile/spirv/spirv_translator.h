// The Khronos translator between LLVM bitcode and SPIR-V, a program that must match the toolchain's LLVM.
#pragma once

#include "compile/pipeline.h"

typedef enum { TRANSLATE_TO_SPIRV, TRANSLATE_TO_BITCODE } TranslateDirection;

// Appends the translation of `input`. `extra` holds further arguments and may be NULL. An error quotes what
// the translator said, and the caller adds the input's name. Under -### it only notes the command.
bool spirv_translate(Buffer *output, Pipeline *pipeline, TranslateDirection direction, Bytes input,
                     const StrList *extra, Error *err);
