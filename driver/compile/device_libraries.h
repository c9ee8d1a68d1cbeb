// Choosing AMD's device libraries, as clang's driver does.
#pragma once

#include "compile/pipeline.h"

// Adds the flags that link the user's bitcode libraries and the device libraries. When `words` is not
// NULL it holds every identifier of the program, and the large libraries are cut down to those.
bool device_libraries_add(StrList *flags, Pipeline *pipeline, Language language, const Bytes *words,
                          Error *err);
// Whether the libraries that it adds take single-precision denormals as zero.
bool device_libraries_flush_denormals(const Pipeline *pipeline, Language language);
// Whether one of them, such as "opencl", has a symbol whose name contains `symbol`.
bool device_libraries_have_symbol(Pipeline *pipeline, const char *library, const char *symbol);
