// Making OpenCL's printf work. LLVM turns each call into stores to a buffer from __printf_alloc, but only
// after the device libraries were linked, so that function is missing. LLVM 15 instead drops the call.
#pragma once

#include "base/buffer.h"

// Whether OpenCL text, preprocessed or not, may call printf.
bool opencl_printf_is_called(Bytes source);
// Appends a module's IR text, changed so that its printf calls survive. `hides_formats` is for an LLVM that
// drops them.
void opencl_printf_mend(Buffer *out, Bytes ir_text, bool hides_formats);
