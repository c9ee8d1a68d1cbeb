#include "cli/build/build_cluster.h"

#include "cli/print.h"

#include "base/text.h"
#include "project/cluster/shard.h"
#include "project/cluster/shard_toolchain.h"
#include "project/cluster/slurm.h"
#include "project/cluster/submission.h"

enum { LOG_LINES_SHOWN = 20 };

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
    cluster->slurm_shards = 0;
    return shard_parse(shard, cluster->task_text, err);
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

static void print_failure(const Error *cause, const char *text) {
    print_error(cause);
    const char *start = text + strlen(text);
    for (unsigned lines = 0; start > text; start--)
        if (start[-1] == '\n' && lines++ == LOG_LINES_SHOWN)
            break;
    print_messages(start);
    if (*start && !text_ends_with(start, "\n"))
        print_messages("\n");
}

static void print_submitted(const char *job_id) {
    print_note("waiting for Slurm job %s", job_id);
}

// The outputs are the same for any number of shards.
static bool fit_array(Cluster *cluster, Error *err) {
    unsigned most;
    if (!slurm_most_shards(&most, &cluster->sbatch_options, err))
        return false;
    if (cluster->slurm_shards > most) {
        print_note("this Slurm takes job arrays of up to %u, so there are that many shards", most);
        cluster->slurm_shards = most;
    }
    return true;
}

bool cluster_begin(Cluster *cluster, Variants *variants, const char *folder, Shard shard, Error *err) {
    if (shard.count > 0)
        return shard_toolchain_agree(variants, folder, err);
    shard_toolchain_forget(folder);
    if (!cluster->slurm_shards)
        return true;
    if (!fit_array(cluster, err))
        return false;
    const Submission submission = {cluster->slurm_shards, &cluster->sbatch_options, cluster->arguments,
                                   print_submitted, print_failure};
    return submission_run(&cluster->failed_shards, &submission, variants, folder, err);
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
