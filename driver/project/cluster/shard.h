// Which share of a build this process has. Mistakes are an ERROR_USAGE.
#pragma once

#include "project/builder.h"

// "I/N"
bool shard_parse(Shard *shard, const char *text, Error *err);
// From the variables of a job array, of srun's tasks, or of srun's tasks in a job array.
bool shard_from_slurm(Shard *shard, Error *err);
// The processors that Slurm gave this task, or 0 when it does not say.
unsigned shard_slurm_cpus(void);
