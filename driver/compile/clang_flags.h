// The parts of a clang command line.
#pragma once

#include "compile/pipeline.h"

// The target, the code object version and the user's code generation flags, for input in `language`.
void clang_add_target_flags(StrList *flags, Pipeline *pipeline, Language language);
// For a source: those, the standard, debug information and the toolchain's headers.
bool clang_add_language_flags(StrList *flags, Pipeline *pipeline, Language language, Error *err);
// The build's time, and those macros.
void clang_add_macro_flags(StrList *flags, const Pipeline *pipeline, const StrList *macros);
// The user's search folders and forced headers. `kinds` is a set of 1 << PathKind.
enum {
    PATHS_FOLDERS = 1 << PATH_USER_FOLDER | 1 << PATH_SYSTEM_FOLDER,
    PATHS_HEADERS = 1 << PATH_HEADER | 1 << PATH_MACROS,
};
void clang_add_path_flags(StrList *flags, Pipeline *pipeline, Language language, unsigned kinds);
// All of the above, and the source itself.
bool clang_add_source_flags(StrList *flags, Pipeline *pipeline, const Source *source, Error *err);
// For a module to which nothing else will be linked. `from_source` is false when it is compiled from IR.
void clang_add_closed_flags(StrList *flags, const Pipeline *pipeline, Language language, bool from_source);
// Whether such a module loses even the visible symbols that no kernel needs.
bool clang_drops_unused(const Pipeline *pipeline, Language language);
// Where to stop; up to PRODUCT_OBJECT.
void clang_add_product_flags(StrList *flags, Language language, Product product);
