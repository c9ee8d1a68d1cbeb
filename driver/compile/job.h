// One job: some inputs, for one target, to one result in memory.
#pragma once

#include "compile/header_places.h"
#include "compile/time_report.h"
#include "options/source_names.h"
#include "store/facts.h"
#include "toolchain/identity.h"

typedef struct {
    const Options *options;
    const Input *inputs;
    size_t input_count;
    const SourceNames *names; // of those inputs
    Target target;
    unsigned version; // of the code object; see compiler_choose_version
    Product product;
    TimeReport *times; // of the task, or NULL
} Job;

// File names in it are canonical: see source_names.h.
typedef struct {
    Buffer output;
    Buffer log;              // the compiler's messages
    Buffer commands;         // with -v or -###, one per line
    StrList dependencies;    // the files that were read
    Facts facts;             // not yet completed
    bool was_unwatched;      // clang ran, and no lookup of its was seen
    bool has_stream;         // an input was a pipe or a device
    unsigned stated_version; // of the code object, which its inputs may choose; 0 is the job's
    unsigned recipe;         // the oldest that gives this result; 0 is the first
} JobResult;

// Fills a zeroed result, also on failure. See Error.in_log.
// Several jobs may run at once.
bool job_run(JobResult *result, Compiler *compiler, const Job *job, Error *err);
void job_result_free(JobResult *result);
// Appends an input file, unless its size is past the limit for its kind. The stamp is 0 for a pipe.
bool job_read_input(Buffer *content, uint64_t *stamp, const char *path, Error *err);

bool job_has_language(const Job *job, Language language);
// Whether --split-kernels concerns it.
bool job_splits(const Job *job);
// What the job's flags name. Only a sysroot concerns other languages than HIP.
HeaderPlaces job_given_places(Arena *arena, const Job *job);
// The parts of the toolchain that can shape the result.
ComponentSet job_components(const Job *job);
// The job's flags, as options_parse reads them, in one order and spelling, with canonical file names. A job
// without inputs gives all, even those that would be passed over.
void job_add_flags(StrList *flags, const Job *job);

// Whether there is a pipeline from the language to the product.
bool job_can_make(Language language, Product product);
