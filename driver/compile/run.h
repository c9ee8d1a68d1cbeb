// The state of a running job, shared by the steps of its pipeline.
#pragma once

#include "compile/job.h"
#include "compile/quirks.h"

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
} Run;

bool run_begin(Run *run, JobResult *result, Compiler *compiler, const Job *job, Error *err);
void run_end(Run *run, bool succeeded);

// Runs clang in the root folder, adding its messages to the job's log. Under -### it only notes the command.
bool run_clang(Buffer *output, Run *run, const StrList *arguments, Bytes standard_input, Error *err);
// The same for a step whose failure only means that a shortcut is not taken: its messages are dropped.
bool run_clang_quietly(Buffer *output, Run *run, const StrList *arguments, Bytes standard_input);

// A new path in the job's folder that ends in `name`. Messages show it as `name` alone.
const char *run_scratch_path(Run *run, const char *name);
// Writes such a file, and returns its path or NULL.
const char *run_scratch_file(Run *run, const char *name, Bytes content, Error *err);

// Whether the options allow that recipe. If so, the result is noted to depend on it.
bool run_follows_recipe(Run *run, unsigned recipe);

// For -v.
void run_note_no_shortcut(Run *run, const char *reason);

static inline bool run_takes_shortcuts(const Run *run) {
    return !run->options->no_shortcuts && !run->options->dry_run && run->info->prepared_lasts;
}
