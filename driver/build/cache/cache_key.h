// What picks a job's stored results: all that it depends on, but for the files that clang goes on to find.
#pragma once

#include "compile/job.h"

typedef enum { KEY_SOURCES, KEY_FLAGS, KEY_TOOLCHAIN, KEY_HSACC, KEY_PART_COUNT } KeyPart;

typedef struct {
    Digest parts[KEY_PART_COUNT];
    Digest whole;
    Digest place; // of the inputs and the target, to find the key that they were last built with
} CacheKey;

// Fails for a job that cannot be cached.
bool cache_key_make(CacheKey *key, Compiler *compiler, const Job *job, Error *why);
