// The state of a running job, shared by the steps of its pipeline.
#pragma once

#include "compile/job.h"
#include "options/known_flags.h"
#include "toolchain/quirks.h"

// An input with its content at hand.
typedef struct {
    const char *spelled;
    const char *name; // canonical
    Language language;
    Bytes content;
    Bytes words;        // text that holds every identifier that the compiler will see; NULL when not known
    bool is_translated; // IR that hsacc has made of SPIR-V
    bool mends_printf;  // OpenCL that goes by way of IR text; see ir/opencl_printf.h
} Source;

// What clang is to find on its standard input.
static inline Bytes source_standard_input(const Source *source) {
    return strcmp(source->name, "-") == 0 ? source->content : (Bytes){0};
}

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
    StrList intrinsics; // see intrinsics.h
    bool has_unchecked_intrinsics;
    Facts read; // the files that the steps proper have read, unlike those for a shortcut
} Pipeline;

bool pipeline_begin(Pipeline *pipeline, JobResult *result, Compiler *compiler, const Job *job, Error *err);
// The same without a process, for spelling commands.
void pipeline_describe(Pipeline *pipeline, JobResult *result, Compiler *compiler, const Job *job);
void pipeline_end(Pipeline *pipeline, bool succeeded);

// Runs clang in the root folder, adding its messages to the job's log. Under -### it only notes the command.
bool pipeline_clang(Buffer *output, Pipeline *pipeline, const StrList *arguments, Bytes standard_input,
                    Error *err);
// The same for a step that rewrites the messages.
bool pipeline_clang_with_log(Buffer *output, Buffer *log, Pipeline *pipeline, const StrList *arguments,
                             Bytes standard_input, Error *err);
// The same for a step whose failure only means that a shortcut is not taken: its messages are dropped.
bool pipeline_clang_quietly(Buffer *output, Pipeline *pipeline, const StrList *arguments,
                            Bytes standard_input);

// The same for a step whose result is stored: its messages and lookups go to the caller.
bool pipeline_clang_apart(Buffer *output, Buffer *log, Facts *facts, Pipeline *pipeline,
                          const StrList *arguments, Bytes standard_input);
// Lets other work have the job's process, and gets one again.
void pipeline_pause(Pipeline *pipeline);
bool pipeline_resume(Pipeline *pipeline, Error *err);
// See time_report_enter.
Stage pipeline_enter(Pipeline *pipeline, Stage stage);
// Replaces the job's process after it has crashed.
void pipeline_recover(Pipeline *pipeline);

// A new path in the job's folder that ends in `name`. Messages show it as `name` alone.
const char *pipeline_scratch_path(Pipeline *pipeline, const char *name);
// Writes such a file, and returns its path or NULL.
const char *pipeline_scratch_file(Pipeline *pipeline, const char *name, Bytes content, Error *err);

// Whether the options allow that recipe. If so, the result is noted to depend on it.
bool pipeline_follows_recipe(Pipeline *pipeline, unsigned recipe);

// For -v.
void pipeline_note_no_shortcut(Pipeline *pipeline, const char *reason);
// Whether the options allow such a shortcut. A flag that stands in its way is noted.
bool pipeline_takes_shortcut(Pipeline *pipeline, ShortcutKind kind);
