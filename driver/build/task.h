// Building some inputs for one target, into memory, with the results in the user's terms.
#pragma once

#include "build/cache/cache_key.h"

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
    Buffer facts;         // with wants_facts, as facts_write gives them; empty when they cannot be had
    bool from_cache;
} TaskResult;

// Fills a zeroed result, also on failure. See Error.in_log.
// Several tasks may run at once.
bool task_run(TaskResult *result, Compiler *compiler, const Task *task, Error *err);
// The key under which the cache would look for the result.
bool task_key(CacheKey *key, Compiler *compiler, const Task *task, Error *err);
// See editor_flags.h. The first item is the folder to run the rest in.
bool task_editor_command(StrList *command, Compiler *compiler, const Task *task, size_t index, Error *err);
void task_result_free(TaskResult *result);
