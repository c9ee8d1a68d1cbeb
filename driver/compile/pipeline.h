// The state of a running job, shared by the steps of its pipeline.
#pragma once

#include "compile/job.h"
#include "toolchain/quirks.h"

// An input with its content at hand.
typedef struct {
    const char *spelled;
    const char *name; // canonical
    Language language;
    Bytes content;
    Bytes words; // text that holds every identifier that the compiler will see; NULL when not known
} Source;

typedef struct {
    const Job *job;
    const Options *options;
    Compiler *compiler;
    const CompilerInfo *info;
    HeaderPlaces places; // those that are used
    HipHeaders hip_headers;
    JobResult *result;
    Arena arena;
    Worker *worker;
    Session session;
    const char *scratch; // the job's own folder
    unsigned files_made;
} Pipeline;

bool pipeline_begin(Pipeline *pipeline, JobResult *result, Compiler *compiler, const Job *job, Error *err);
void pipeline_end(Pipeline *pipeline, bool succeeded);

// Runs clang in the root folder, adding its messages to the job's log. Under -### it only notes the command.
bool pipeline_clang(Buffer *output, Pipeline *pipeline, const StrList *arguments, Bytes standard_input,
                    Error *err);
// The same for a step whose failure only means that a shortcut is not taken: its messages are dropped.
bool pipeline_clang_quietly(Buffer *output, Pipeline *pipeline, const StrList *arguments,
                            Bytes standard_input);

// A new path in the job's folder that ends in `name`. Messages show it as `name` alone.
const char *pipeline_scratch_path(Pipeline *pipeline, const char *name);
// Writes such a file, and returns its path or NULL.
const char *pipeline_scratch_file(Pipeline *pipeline, const char *name, Bytes content, Error *err);

// Whether the options allow that recipe. If so, the result is noted to depend on it.
bool pipeline_follows_recipe(Pipeline *pipeline, unsigned recipe);

// For -v.
void pipeline_note_no_shortcut(Pipeline *pipeline, const char *reason);

static inline bool pipeline_takes_shortcuts(const Pipeline *pipeline) {
    return !pipeline->options->no_shortcuts && !pipeline->options->dry_run && pipeline->info->prepared_lasts;
}
