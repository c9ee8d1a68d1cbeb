// printf for formats and values that come from a kernel, and so cannot be trusted.
#pragma once

#include "base/buffer.h"

typedef struct {
    Bytes data;
    // OpenCL: the size of each value, as the metadata has them: "4:16:". NULL for HIP, where a value takes
    // 8 bytes and a string a multiple of that.
    const char *sizes;
} PrintfValues;

// A conversion that is invalid, is too wide or has no value left is copied as text.
void printf_format(Buffer *out, const char *format, PrintfValues values);
