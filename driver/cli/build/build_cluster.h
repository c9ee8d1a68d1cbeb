// hsacc build's --shard and --slurm.
#pragma once

#include "base/os/flags.h"
#include "project/builder.h"

typedef struct {
    const char *shard_text, *task_text;
    unsigned slurm_shards; // after cluster_settle, not 0 only in the process that submits them
    StrList sbatch_options;
    const StrList *arguments;
    unsigned failed_shards;
} Cluster;

extern const Flag cluster_flags[];

// Checks the flags, and works out this process's share and, unless -j was given, its number of jobs.
bool cluster_settle(Cluster *cluster, Shard *shard, unsigned *jobs, const StrList *arguments, Error *err);
// Comes before the journal is read. A shard checks its toolchain. With --slurm, the shards run to their end
// and those that failed are reported.
bool cluster_begin(Cluster *cluster, Variants *variants, const char *folder, Shard shard, Error *err);
// With --slurm, fails if a shard did or if anything is still queued.
bool cluster_check(const Cluster *cluster, const OutputQueue *queue, Error *err);
void cluster_free(Cluster *cluster);
