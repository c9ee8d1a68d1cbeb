#include "project/cluster/shard.h"

#include "base/text.h"

#include <inttypes.h>

bool shard_parse(Shard *shard, const char *text, Error *err) {
    Arena arena = {0};
    const char *slash = strchr(text, '/');
    uint64_t index, count;
    bool ok = slash && text_to_unsigned(&count, slash + 1, UINT32_MAX) &&
              text_to_unsigned(&index, arena_text_n(&arena, text, (size_t)(slash - text)), UINT32_MAX) &&
              index < count;
    arena_free(&arena);
    if (!ok)
        return error_usage(err, "--shard takes I/N or 'slurm', not '%s'", text) ||
               error_note(err, "shards count from 0, so four of them are 0/4 to 3/4");
    *shard = (Shard){(unsigned)index, (unsigned)count};
    return true;
}

static bool read_number(uint64_t *value, const char *variable, Error *err) {
    const char *text = getenv(variable);
    return (text && text_to_unsigned(value, text, UINT32_MAX)) ||
           error_usage(err, "--shard slurm needs a number in %s, not '%s'", variable, text ? text : "");
}

// The step is worked out, since SLURM_ARRAY_TASK_STEP does not describe an array that was given as a list.
static bool place_in_array(uint64_t *index, uint64_t *count, Error *err) {
    uint64_t id, first, last;
    if (!read_number(&id, "SLURM_ARRAY_TASK_ID", err) || !read_number(&first, "SLURM_ARRAY_TASK_MIN", err) ||
        !read_number(&last, "SLURM_ARRAY_TASK_MAX", err) ||
        !read_number(count, "SLURM_ARRAY_TASK_COUNT", err))
        return false;
    uint64_t step = *count > 1 ? (last - first) / (*count - 1) : 1;
    if (id < first || id > last || step == 0 || first + step * (*count - 1) != last || (id - first) % step)
        return error_usage(err, "the job array's %" PRIu64 " tasks are not evenly spaced", *count) ||
               error_note(err, "give --array a range, such as 0-7 or 10-40:10, or use --shard I/N");
    *index = (id - first) / step;
    return true;
}

bool shard_from_slurm(Shard *shard, Error *err) {
    // A batch script has SLURM_PROCID and SLURM_NTASKS too, though it runs only once.
    bool in_array = getenv("SLURM_ARRAY_TASK_ID"), in_step = getenv("SLURM_STEP_NUM_TASKS");
    if (!in_array && !in_step)
        return error_usage(err, "--shard slurm is outside a job array and outside srun") ||
               error_note(err,
                          "start it with 'sbatch --array' or 'srun', or let --slurm=N submit the shards");
    uint64_t element = 0, elements = 1, task = 0, tasks = 1;
    if ((in_array && !place_in_array(&element, &elements, err)) ||
        (in_step &&
         !(read_number(&task, "SLURM_PROCID", err) && read_number(&tasks, "SLURM_STEP_NUM_TASKS", err))))
        return false;
    if (task >= tasks || elements * tasks > UINT32_MAX)
        return error_usage(err, "Slurm's task %" PRIu64 " of %" PRIu64 " cannot be a shard", task, tasks);
    *shard = (Shard){(unsigned)(element * tasks + task), (unsigned)(elements * tasks)};
    return true;
}

unsigned shard_slurm_cpus(void) {
    uint64_t cpus;
    Error ignored;
    if (read_number(&cpus, "SLURM_CPUS_PER_TASK", &ignored))
        return (unsigned)cpus;
    if (!read_number(&cpus, "SLURM_CPUS_ON_NODE", &ignored))
        return 0;
    unsigned tasks_here = 1;
    for (const char *ids = getenv("SLURM_GTIDS"); ids && *ids; ids++)
        tasks_here += *ids == ',';
    return cpus > tasks_here ? (unsigned)cpus / tasks_here : 1;
}
