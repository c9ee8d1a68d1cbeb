// Running a build's shards as one Slurm job array. Its script, logs and exit statuses are in the output
// folder's .hsacc/slurm/.
#pragma once

#include "base/arena.h"
#include "base/strlist.h"

// How the script tells hsacc which shard it is.
#define SLURM_TASK_FLAG "--slurm-task"

typedef struct {
    const char *output_folder;
    unsigned shard_count;
    const bool *has_work;          // for each shard; the others are not submitted
    const StrList *sbatch_options; // the user's
    const StrList *arguments;      // of `hsacc build`
    void (*submitted)(const char *job_id);
} SlurmRequest;

// Refuses what is no option, or would upset the array.
bool slurm_check_option(const char *option, Error *err);
// The size of the largest array that Slurm takes, as far as it says.
bool slurm_most_shards(unsigned *most, const StrList *sbatch_options, Error *err);
// Submits and waits. An interrupt cancels the job. A shard that fails is no error here.
bool slurm_run(const SlurmRequest *request, Error *err);

const char *slurm_log_path(Arena *arena, const char *output_folder, unsigned shard);
// False when the shard left no exit status, because it was killed or never started.
bool slurm_exit_status(unsigned *status, const char *output_folder, unsigned shard);
