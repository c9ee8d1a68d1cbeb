// Compiling a source with as much of its beginning precompiled as gives the same result.
#pragma once

#include "compile/pipeline.h"

typedef struct {
    const Source *source;
    const StrList *forced;    // hsacc's own -include flags
    const StrList *arguments; // the rest of the command
    const char *list;         // from files_read_ask
    Product product;
    bool is_for_pieces; // whose text does not show the order of the definitions
} SourceCommand;

// Runs the command, and adds what it read to the job's dependencies.
bool preamble_run(Buffer *output, Pipeline *pipeline, const SourceCommand *command, Error *err);
