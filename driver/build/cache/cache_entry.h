// A stored result as bytes: the parts of a sealed file, of which the first is its key.
#pragma once

#include "build/cache/cache_key.h"

// With the result's completed facts, and without the files in `prepared`.
void cache_entry_write(Buffer *out, const CacheKey *key, const JobResult *result, const char *prepared);
// False when the entry is damaged. The caller frees the result in either case.
bool cache_entry_read(JobResult *result, const CacheKey *key, Bytes entry);
