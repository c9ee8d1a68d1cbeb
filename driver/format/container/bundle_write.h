// Writing clang offload bundles.
#pragma once

#include "base/buffer.h"
#include "format/target/target.h"

// Version 1 has no size for HIP to read, and clang 19 refuses version 3.
enum { BUNDLE_COMPRESSED_VERSION = 2 };

typedef struct {
    Target target;
    Bytes content; // a code object, bitcode or SPIR-V
} BundleInput;

// Refuses, as an ERROR_USAGE, targets that cannot share a bundle: repeats, and entries of one
// processor that name different sets of features.
bool bundle_check_targets(const Target *targets, size_t count, Error *err);
// Appends a plain bundle with an empty host entry and the inputs in the order given.
bool bundle_write(Buffer *out, const BundleInput *inputs, size_t count, Error *err);
// bundle_write, and then if asked bundle_compress.
bool bundle_pack(Buffer *out, const BundleInput *inputs, size_t count, bool compress, Error *err);
// Appends the compressed form of a plain bundle.
bool bundle_compress(Buffer *out, Bytes bundle, Error *err);
