// Building some inputs for one target, into memory, with the results in the user's terms.
#pragma once

#include "compile/job.h"

typedef struct {
    const Options *options;
    const Input *inputs;
    size_t input_count;
    Target target;
    Product product;
} Task;

typedef struct {
    Buffer output;
    Buffer log;           // the compiler's messages
    Buffer commands;      // with -v or -###
    Buffer cache_warning; // lines to print, when the cache cannot be written
    StrList dependencies; // as a depfile would list them
} TaskResult;

// Fills a zeroed result, also on failure. An error with an empty message means that the log tells why.
// Several tasks may run at once.
bool task_run(TaskResult *result, Compiler *compiler, const Task *task, Error *err);
void task_result_free(TaskResult *result);
