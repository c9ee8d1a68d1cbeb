// Keeps the results and precompiled headers in the cache folder within HSACC_CACHE_SIZE.
#pragma once

#include "base/arena.h"

#define CACHE_RESULTS "results-1" // the number is the version of the layout
#define CACHE_PIECE_SUFFIX ".piece"

typedef struct {
    uint64_t results, pieces, headers; // how many
    uint64_t bytes;                    // in whole blocks
} CacheUsage;

// In bytes. A variable that is no size is an ERROR_USAGE.
bool cache_space_limit(uint64_t *limit, Error *err);
// Accounts for a file just written, and removes the least recently used ones when there are too many.
void cache_space_add(uint64_t size);
void cache_space_mark_used(const char *path);

bool cache_space_measure(CacheUsage *usage, const char *folder, Error *err);
bool cache_space_clear(const char *folder, Error *err);
