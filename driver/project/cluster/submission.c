#include "project/cluster/submission.h"

#include "base/os/file.h"
#include "project/cluster/shard_toolchain.h"
#include "project/cluster/slurm.h"

enum { KILLED_BY_SIGNAL = 128 };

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

// True when it failed.
static bool report_shard(Arena *arena, const Submission *submission, const char *folder, Shard shard) {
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
    submission->on_failure(&err, buffer_text(&log));
    buffer_free(&log);
    return true;
}

bool submission_run(unsigned *failed, const Submission *submission, Variants *variants, const char *folder,
                    Error *err) {
    unsigned shards = submission->shards;
    bool has_any, *has_work = arena_alloc(&variants->arena, shards, sizeof *has_work);
    if (!has_work)
        return error_no_memory(err);
    if (!find_work(has_work, &has_any, shards, variants, folder, err))
        return false;
    if (!has_any)
        return true;
    const SlurmRequest request = {folder,
                                  shards,
                                  has_work,
                                  submission->sbatch_options,
                                  submission->arguments,
                                  submission->on_submitted};
    if (!shard_toolchain_agree(variants, folder, err) || !slurm_run(&request, err))
        return false;
    shard_toolchain_forget(folder);
    for (unsigned i = 0; i < shards; i++)
        *failed += has_work[i] && report_shard(&variants->arena, submission, folder, (Shard){i, shards});
    return true;
}
