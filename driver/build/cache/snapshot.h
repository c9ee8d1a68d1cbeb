// The files that a job read, each with the hash of the content that the compiler saw.
#pragma once

#include "compile/job.h"

#include <time.h>

typedef enum {
    ORIGIN_PROJECT,
    ORIGIN_TOOLCHAIN, // covered by the toolchain's identity, and not hashed here
    ORIGIN_HOST,      // a system's or another installation's, such as the C and C++ headers that HIP reads
} FileOrigin;

typedef struct {
    const char *name; // canonical
    FileOrigin origin;
    Digest digest;
    struct timespec changed;
    bool mentions_time; // __DATE__ or its like
} ReadFile;

typedef struct {
    Arena arena;
    VECTOR(ReadFile) files; // sorted by name
    struct timespec start;  // of the job
    const char *unsettled;  // one that may have changed while the job ran, or NULL
    bool has_stream;        // one cannot be read again, like a pipe; its digest is empty
} Snapshot;

typedef struct {
    const CompilerInfo *info;
    HeaderPlaces given;
    ComponentSet components;
} OriginRules;

OriginRules origin_rules(Arena *arena, const Job *job, const CompilerInfo *info);
FileOrigin snapshot_origin(const char *name, const OriginRules *rules);

// Fills a zeroed snapshot once the job, which began at `start`, has ended. A file stamped after the
// start still counts as settled when `earlier`, taken before the start, shows it the same: a file server's
// clock may be ahead of ours.
bool snapshot_take(Snapshot *snapshot, const Job *job, const CompilerInfo *info, const JobResult *made,
                   struct timespec start, const Snapshot *earlier, Error *err);
// NULL when the job did not read it.
const ReadFile *snapshot_find(const Snapshot *snapshot, const char *name);
void snapshot_free(Snapshot *snapshot);
