// HIP's headers, which take far longer to parse than most kernels, and their precompiled form.
#pragma once

#include "compile/pipeline.h"

// Adds the flags that bring in clang's HIP wrapper, and hip_runtime.h when the source does not. Where it
// gives the same result and `precompile` allows it, they name a precompiled header, and its path is
// returned. Otherwise the result is NULL.
const char *hip_header_add(StrList *flags, Pipeline *pipeline, const Source *source, bool precompile);

// clang emits the functions that the headers always define in another order when it reads them
// precompiled. The optimiser normally removes them; this tells whether they are left in an output.
bool hip_header_shows_in(Bytes output);

// Whether a compile's messages put its failure down to the precompiled header. One that is damaged, or
// older than its sources, is removed.
bool hip_header_is_blamed(const char *path, Bytes log);
