// Building on Slurm: submitting the shards that have work, waiting, and telling which failed.
#pragma once

#include "project/builder.h"

typedef struct {
    unsigned shards;
    const StrList *sbatch_options;
    const StrList *arguments; // of `hsacc build`, which each shard gets too
    void (*on_submitted)(const char *job_id);
    void (*on_failure)(const Error *cause, const char *log);
} Submission;

// Adds the shards that failed to `failed`; that is no error here.
bool submission_run(unsigned *failed, const Submission *submission, Variants *variants, const char *folder,
                    Error *err);
