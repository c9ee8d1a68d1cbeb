// Making OpenCL's printf work. LLVM turns each call into stores to a buffer from __printf_alloc, but only
// after the device libraries were linked, so that function is missing. LLVM 15 instead drops the call.
#pragma once

#include "base/buffer.h"

// Whether a module's IR text calls printf.
bool opencl_printf_is_called(Bytes ir_text);
// Whether OpenCL text has the name anywhere but in clang's own declaration. Text without it has no call.
bool opencl_printf_is_named(Bytes source);
// How recipes before RECIPE_EVERY_PRINTF chose the sources to mend. It misses calls.
bool opencl_printf_is_guessed(Bytes source);
// Appends a module's IR text, changed so that its printf calls survive. `hides_formats` is for an LLVM that
// drops them.
void opencl_printf_mend(Buffer *out, Bytes ir_text, bool hides_formats);
