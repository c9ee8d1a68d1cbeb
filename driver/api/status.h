// Turning failures into status codes and the thread's last error.
#pragma once

#include "base/error.h"

#include <hsacc/hsacc.h>

// Each returns its status, after keeping the text for hsacc_last_error.
hsacc_status status_report(hsacc_status status, const Error *err);
hsacc_status status_no_memory(void);
hsacc_status status_invalid(const char *format, ...) PRINTF_LIKE(1);

#define status_null(names) status_invalid("%s: %s must not be NULL", __func__, names)

// Reads a caller's options struct, which may be of an older or newer release, into one of `size` bytes.
// `first_size` is its size in the first release. NULL gives zeros.
hsacc_status status_read_options(void *options, size_t size, size_t first_size, const void *given);
