// The results of earlier jobs. docs/cache.md tells when one is used.
#pragma once

#include "build/cache/cache_key.h"
#include "build/cache/snapshot.h"

// One job's dealings with the cache. Nothing that goes wrong here fails the job.
typedef struct {
    Arena arena;
    const Job *job;
    const CompilerInfo *info;
    const char *folder; // NULL when the job is not cached
    CacheKey key;
    bool facts_are_sound; // the result's, which are then complete
    unsigned slot;        // where a new result goes
    const char *outcome;  // of the search, with the reason for a miss when that is to be shown
    Buffer notes;         // lines for -v
    Buffer warning;       // a line, when the cache cannot be written
} CacheVisit;

// Begins the visit. On a hit it fills the zeroed result.
bool cache_fetch(JobResult *result, CacheVisit *visit, Compiler *compiler, const Job *job);
// After a miss, for a job that succeeded. Completes the result's facts.
void cache_store(CacheVisit *visit, JobResult *result, const Snapshot *snapshot);
void cache_visit_free(CacheVisit *visit);
