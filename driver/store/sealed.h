// The form of a file in the cache folder: a checksum, and then parts that each follow their u64 size.
#pragma once

#include "base/buffer.h"

// Fills an empty buffer.
void sealed_pack(Buffer *out, const Bytes *parts, size_t count);
// The parts point into `stored`. False when it is damaged.
bool sealed_unpack(Bytes *parts, size_t count, Bytes stored);

bool sealed_write(const char *path, const Bytes *parts, size_t count, Error *err);
// The parts point into `storage`, which starts empty and is the caller's to free. False when the file is
// missing or damaged.
bool sealed_read(Bytes *parts, size_t count, Buffer *storage, const char *path);
