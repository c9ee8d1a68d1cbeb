// The parts of a clang command line.
#pragma once

#include "compile/pipeline.h"

// The target, the code object version and the user's code generation flags, for input in `language`.
void clang_add_target_flags(StrList *flags, Pipeline *pipeline, Language language);
// For a source: those, the standard, debug information and the toolchain's headers. These are all the
// flags that a precompiled header depends on, but for macros.
bool clang_add_language_flags(StrList *flags, Pipeline *pipeline, Language language, Error *err);
// The user's macros, search folders and forced headers.
void clang_add_preprocessor_flags(StrList *flags, Pipeline *pipeline, Language language);
// For a module to which nothing else will be linked. `from_source` is false when it is compiled from IR.
void clang_add_closed_flags(StrList *flags, const Pipeline *pipeline, Language language, bool from_source);
// Where to stop; up to PRODUCT_OBJECT.
void clang_add_product_flags(StrList *flags, Language language, Product product);
