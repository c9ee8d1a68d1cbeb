// How much a container may hold, and how its readers word a refusal. The limits lie far above real
// libraries, which pass 1 GB, hold a few dozen targets in a bundle, and nest three deep.
#pragma once

#include "base/error.h"

#include <inttypes.h>

// Of everything that is held decompressed at one time.
#define LIMIT_DECOMPRESSED_SIZE (UINT64_C(16) << 30)

enum {
    LIMIT_ENTRY_COUNT = 16384, // in one bundle or offload binary
    LIMIT_ENTRY_NAME = 4096,   // bytes
    LIMIT_NESTING = 16,        // containers inside one another
};

// `offset` counts from the start of the damaged container; container_walk adds where that is.
#define container_damaged(err, what, offset, ...)                                                            \
    (error_record(err, ERROR_FAILED, 0, __VA_ARGS__),                                                        \
     error_context(err, "damaged %s at offset 0x%" PRIx64, what, (uint64_t)(offset)))
