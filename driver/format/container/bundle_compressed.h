// Reading compressed offload bundles: versions 1 to 3, zlib and zstd.
#pragma once

#include "base/buffer.h"

#define COMPRESSED_BUNDLE_MAGIC "CCOB"

typedef struct {
    Buffer plain;
    size_t size; // of the compressed form, with its header
    unsigned version;
    const char *method; // "zlib" or "zstd"
} CompressedBundle;

// `bytes` start with the magic and may go on past the bundle. `held` is how much the caller already holds
// decompressed, which counts towards the limit. The caller frees `plain`, after a failure too.
bool bundle_decompress(CompressedBundle *bundle, Bytes bytes, uint64_t held, Error *err);
