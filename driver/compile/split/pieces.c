#include "compile/split/pieces.h"

#include <pthread.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/os/clock.h"
#include "base/os/interrupt.h"
#include "base/os/parallel.h"
#include "base/os/user_folder.h"
#include "compile/clang_flags.h"
#include "compile/split/piece_cache.h"
#include "ir/split/piece_text.h"
#include "toolchain/identity.h"

// Changes with anything that shapes a piece's object and is not in its key.
enum { STORED_VERSION = 1 };

// How long to wait for another build's work on a piece, which may have been stopped.
enum { PATIENCE_SECONDS = 120, POLL_MICROSECONDS = 5000 };

typedef struct {
    const Partition *partition;
    Compiler *compiler;
    Job job;
    StrList flags;
    const char *cache; // or NULL
    Hasher key;        // of all but the text
    PieceResult *results;
    size_t *order;
    double wait_until; // 0 in the first round, which passes over what others are compiling
    atomic_size_t failed;
    pthread_mutex_t error_lock;
    Error *err;
} Pieces;

static bool compile(PieceResult *result, const Pieces *pieces, Bytes text, Error *err) {
    Pipeline pipeline;
    bool ok = pipeline_begin(&pipeline, &result->made, pieces->compiler, &pieces->job, err) &&
              pipeline_clang(&result->made.output, &pipeline, &pieces->flags, text, err);
    facts_add_all(&result->read, &pipeline.read);
    pipeline_end(&pipeline, ok);
    return ok;
}

static bool claim_piece(int *claim, const Pieces *pieces, const Digest *key) {
    Error ignored;
    while (!piece_cache_claim(claim, pieces->cache, key)) {
        if (pieces->wait_until == 0 || !interrupt_check(&ignored))
            return false;
        if (monotonic_seconds() > pieces->wait_until)
            break;
        usleep(POLL_MICROSECONDS);
    }
    return true;
}

static bool fetch(PieceResult *result, const Pieces *pieces, const Digest *key) {
    return result->is_done = result->was_stored =
               piece_cache_fetch(&result->made.output, &result->made.log, pieces->cache, key);
}

static bool obtain(PieceResult *result, const Pieces *pieces, Bytes text, Error *err) {
    Hasher hasher = pieces->key;
    hasher_add(&hasher, "text", text);
    Digest key = hasher_finish(&hasher);
    int claim = -1;
    bool ok = true;
    if (!pieces->cache ||
        (!fetch(result, pieces, &key) && claim_piece(&claim, pieces, &key) && !fetch(result, pieces, &key))) {
        double start = monotonic_seconds();
        ok = result->is_done = compile(result, pieces, text, err);
        result->seconds = monotonic_seconds() - start;
        // Inline assembly can read files, which the key does not cover.
        if (ok && pieces->cache && result->read.list.count == 0 && !result->made.was_unwatched &&
            !result->made.log.failed)
            piece_cache_store(pieces->cache, &key, buffer_bytes(&result->made.output),
                              buffer_bytes(&result->made.log));
    }
    if (claim >= 0)
        close(claim);
    return ok && buffer_check(&result->made.output, err);
}

// Pieces are started in one order, so the first to fail in it does not depend on the number of threads.
static void run_piece(void *context, size_t turn) {
    Pieces *pieces = context;
    PieceResult *result = &pieces->results[pieces->order[turn]];
    if (result->is_done || turn >= pieces->failed)
        return;
    Buffer text = {0};
    Error err;
    piece_text_write(&text, pieces->partition, pieces->order[turn]);
    if (!interrupt_check(&err) || !buffer_check(&text, &err) ||
        !obtain(result, pieces, buffer_bytes(&text), &err)) {
        pthread_mutex_lock(&pieces->error_lock);
        if (turn < pieces->failed) {
            pieces->failed = turn;
            *pieces->err = err;
        }
        pthread_mutex_unlock(&pieces->error_lock);
    }
    buffer_free(&text);
}

static int compare_heaviest_first(const void *left, const void *right, void *all) {
    size_t a = *(const size_t *)left, b = *(const size_t *)right;
    size_t a_weight = ((const Piece *)all)[a].weight, b_weight = ((const Piece *)all)[b].weight;
    return a_weight != b_weight ? (a_weight < b_weight) - (a_weight > b_weight) : (a > b) - (a < b);
}

static void open_cache(Pieces *pieces, Pipeline *pipeline) {
    ToolchainIdentity identity;
    Error ignored; // the record reports it
    if (pipeline->options->no_cache || !pipeline_takes_shortcut(pipeline, SHORTCUT_ANY) ||
        !compiler_identify_set(&identity, pipeline->compiler, 1U << COMPONENT_COMGR | 1U << COMPONENT_LLVM,
                               &ignored))
        return;
    pieces->cache = user_cache_folder(&pipeline->arena);
    hasher_add_number(&pieces->key, "piece", STORED_VERSION);
    hasher_add_text(&pieces->key, "comgr", identity.components[COMPONENT_COMGR].digest.hex);
    hasher_add_text(
        &pieces->key, "llvm",
        identity.components[COMPONENT_LLVM].present ? identity.components[COMPONENT_LLVM].digest.hex : "");
    hasher_add_list(&pieces->key, "flags", &pieces->flags);
}

static void add_flags(StrList *flags, Pipeline *pipeline) {
    clang_add_target_flags(flags, pipeline, LANGUAGE_IR);
    strlist_add_list(flags, &pipeline->options->debug_flags);
    // IR has lost the pragmas that would silence the optimiser's warnings. A wrapped compiler gets to judge
    // those.
    if (!pipeline->options->is_wrapped || !job_splits(pipeline->job))
        strlist_add(flags, "-Wno-error=pass-failed");
    STRLIST_ADD(flags, "-Wno-unknown-warning-option", "-Wno-override-module", "-c", "-x", "ir", "-");
}

bool pieces_compile(PieceResult *results, size_t *failed, Pipeline *pipeline, const Partition *partition,
                    Error *err) {
    size_t count = partition->pieces.count;
    Pieces pieces = {.partition = partition,
                     .compiler = pipeline->compiler,
                     .job = *pipeline->job,
                     .key = hasher_start(),
                     .results = results,
                     .order = arena_alloc(&pipeline->arena, count, sizeof(size_t)),
                     .failed = count,
                     .error_lock = PTHREAD_MUTEX_INITIALIZER,
                     .err = err};
    *failed = count;
    if (!pieces.order)
        return error_no_memory(err);
    // Other settings than the front end's, whose process may keep options of LLVM's.
    pieces.job.product = PRODUCT_OBJECT;
    pieces.job.input_count = 0;
    pieces.job.times = NULL;
    for (size_t i = 0; i < count; i++)
        pieces.order[i] = i;
    qsort_r(pieces.order, count, sizeof(size_t), compare_heaviest_first, partition->pieces.items);
    add_flags(&pieces.flags, pipeline);
    open_cache(&pieces, pipeline);

    bool ok = strlist_check(&pieces.flags, err) && arena_check(&pipeline->arena, err);
    for (int round = 0; ok && round < 2; round++) {
        parallel_jobs(count, pipeline->options->jobs, run_piece, &pieces);
        pieces.wait_until = monotonic_seconds() + (double)PATIENCE_SECONDS;
    }
    strlist_free(&pieces.flags);
    *failed = pieces.failed < count ? pieces.order[pieces.failed] : count;
    return ok && *failed == count && interrupt_check(err);
}
