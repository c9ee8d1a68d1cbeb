// The objects of pieces that were compiled before, under the hash of all that they were made from.
#pragma once

#include "base/buffer.h"
#include "base/hash.h"

// False when there is none, or it is damaged.
bool piece_cache_fetch(Buffer *object, Buffer *log, const char *cache, const Digest *key);
// Failing costs only time.
void piece_cache_store(const char *cache, const Digest *key, Bytes object, Bytes log);

// Tells other threads and processes that a piece is being compiled, until `*claim` is closed. False when one
// of them has said so first. A claim only saves work, so where files cannot be locked it is -1 and the call
// succeeds.
bool piece_cache_claim(int *claim, const char *cache, const Digest *key);
