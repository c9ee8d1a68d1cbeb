#include "build_cluster.h"

#include "print.h"

#include "base/file.h"
#include "base/text.h"
#include "project/shard.h"
#include "project/shard_toolchain.h"
#include "project/slurm.h"

enum { LOG_LINES_SHOWN = 20, KILLED_BY_SIGNAL = 128 };

#define AT(field) offsetof(Cluster, field)

const Flag cluster_flags[] = {
    {"--shard", FLAG_EQUALS, flag_set_text, AT(shard_text), "I/N",
     "build share I of N, from 0; 'slurm' takes both from Slurm"},
    {"--slurm", FLAG_EQUALS, flag_set_count, AT(slurm_shards), "N", "submit N shards to Slurm and wait"},
    {"--sbatch", FLAG_EQUALS, flag_add_to_list, AT(sbatch_options), "OPTION", "pass one option to sbatch"},
    {SLURM_TASK_FLAG, FLAG_EQUALS, flag_set_text, AT(task_text), NULL, NULL},
    {0},
};

static bool check_combination(const Cluster *cluster, Error *err) {
    if (cluster->shard_text && cluster->slurm_shards)
        return error_usage(err, "--slurm makes its own shards, so it cannot be used with --shard");
    if (cluster->sbatch_options.count > 0 && !cluster->slurm_shards)
        return error_usage(err, "--sbatch needs --slurm=N");
    if (cluster->slurm_shards > MOST_OUTPUTS)
        return error_usage(err, "--slurm takes at most %d shards", MOST_OUTPUTS);
    for (size_t i = 0; i < cluster->sbatch_options.count; i++)
        if (!slurm_check_option(cluster->sbatch_options.items[i], err))
            return false;
    return true;
}

// A submitted shard has the submitter's own arguments, --slurm=N among them.
static bool become_task(Cluster *cluster, Shard *shard, Error *err) {
    uint64_t index;
    if (!text_to_unsigned(&index, cluster->task_text, UINT32_MAX) || index >= cluster->slurm_shards)
        return error_usage(err, "'%s' is not one of the shards of --slurm", cluster->task_text);
    *shard = (Shard){(unsigned)index, cluster->slurm_shards};
    cluster->slurm_shards = 0;
    return true;
}

bool cluster_settle(Cluster *cluster, Shard *shard, unsigned *jobs, const StrList *arguments, Error *err) {
    cluster->arguments = arguments;
    if (!check_combination(cluster, err))
        return false;
    if (!cluster->task_text && !(cluster->shard_text && text_equal(cluster->shard_text, "slurm")))
        return !cluster->shard_text || shard_parse(shard, cluster->shard_text, err);
    if (*jobs == 0)
        *jobs = shard_slurm_cpus();
    return cluster->task_text ? become_task(cluster, shard, err) : shard_from_slurm(shard, err);
}

static bool find_work(bool *has_work, bool *has_any, unsigned shards, Variants *variants, const char *folder,
                      Error *err) {
    OutputQueue queue = {0};
    Journal *journal = journal_open(folder, err);
    bool ok = journal && builder_survey(&queue, variants, journal, (Shard){0}, err);
    for (size_t i = 0; i < queue.count; i++)
        has_work[(size_t)(queue.items[i].output - variants->outputs.items) % shards] = true;
    *has_any = queue.count > 0;
    for (size_t i = 0; i < variants->outputs.count; i++)
        variants->outputs.items[i].record = NULL; // it goes with the journal
    journal_close(journal);
    VECTOR_FREE(&queue);
    return ok;
}

static void print_end_of_log(Buffer *log) {
    const char *text = buffer_text(log), *start = text + strlen(text);
    for (unsigned lines = 0; start > text; start--)
        if (start[-1] == '\n' && lines++ == LOG_LINES_SHOWN)
            break;
    print_messages(start);
    if (*start && !text_ends_with(start, "\n"))
        print_messages("\n");
}

// True when it failed.
static bool report_shard(Arena *arena, const char *folder, Shard shard) {
    unsigned status;
    bool ended = slurm_exit_status(&status, folder, shard.index);
    if (ended && status == 0)
        return false;
    const char *path = slurm_log_path(arena, folder, shard.index);
    Buffer log = {0};
    Error err;
    if (file_read(&log, path, &err))
        (void)error_set(&err, "shard %u/%u %s; its log is '%s'", shard.index, shard.count,
                        ended && status <= KILLED_BY_SIGNAL ? "failed" : "was killed", path);
    else
        (void)(error_set(&err, "shard %u/%u left no log", shard.index, shard.count) ||
               error_note(&err, "it was cancelled before it began, or its node cannot write to '%s'",
                          folder));
    print_error(&err);
    print_end_of_log(&log);
    buffer_free(&log);
    return true;
}

static void print_submitted(const char *job_id) {
    print_note("waiting for Slurm job %s", job_id);
}

static bool submit(Cluster *cluster, Variants *variants, const char *folder, Error *err) {
    unsigned shards = cluster->slurm_shards;
    bool has_any, *has_work = arena_alloc(&variants->arena, shards, sizeof *has_work);
    if (!has_work)
        return error_no_memory(err);
    if (!find_work(has_work, &has_any, shards, variants, folder, err))
        return false;
    if (!has_any)
        return true;
    const SlurmRequest request = {
        folder, shards, has_work, &cluster->sbatch_options, cluster->arguments, print_submitted};
    if (!shard_toolchain_agree(variants, folder, err) || !slurm_run(&request, err))
        return false;
    shard_toolchain_forget(folder);
    for (unsigned i = 0; i < shards; i++)
        cluster->failed_shards += has_work[i] && report_shard(&variants->arena, folder, (Shard){i, shards});
    return true;
}

bool cluster_begin(Cluster *cluster, Variants *variants, const char *folder, Shard shard, Error *err) {
    if (shard.count > 0)
        return shard_toolchain_agree(variants, folder, err);
    shard_toolchain_forget(folder);
    return !cluster->slurm_shards || submit(cluster, variants, folder, err);
}

bool cluster_check(const Cluster *cluster, const OutputQueue *queue, Error *err) {
    if (cluster->failed_shards > 0)
        return error_set(err, "%u of %u shards failed; outputs left to build: %zu", cluster->failed_shards,
                         cluster->slurm_shards, queue->count) ||
               error_note(err, "the same command builds only what is left");
    if (cluster->slurm_shards && queue->count > 0)
        return error_set(err, "the shards succeeded, but %s is not up to date",
                         queue->items[0].output->name) ||
               error_note(
                   err,
                   "a source changed meanwhile, or the nodes see other files or paths than this machine");
    return true;
}

void cluster_free(Cluster *cluster) {
    strlist_free(&cluster->sbatch_options);
}
