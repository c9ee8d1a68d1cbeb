// The OpenCL platform that tests see: AMD's, with an OpenCL 2.0 device that is named after its processor.
#pragma once

#include "format/target/target.h"
#include "harness/description/description.h"

enum { PLATFORM_OPENCL_VERSION = 20 };

// Appends the reason when the platform is not what the description asks for. False for a bad pattern.
bool platform_check(Buffer *skip_reason, const TestDescription *description, const Target *target,
                    Error *err);
// Appends the macros that an OpenCL runtime defines, and the compiler does not.
void platform_add_macros(StrList *macros);
