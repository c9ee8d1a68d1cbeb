// Making sense of the assembler's messages, from the lines that they point at.
#pragma once

#include "compile/pipeline.h"

// What the assembler was given.
typedef struct {
    Pipeline *pipeline;
    const char *name; // of the user's file
    Bytes text;       // that file, or what was made of it
    bool is_piped;    // the messages call it <stdin>
} Assembled;

// The line of `text` that states a code object version, if the assembler has refused it; else an empty one.
Bytes assembly_find_refused_version(unsigned *version, const Assembled *input, Bytes log);
// Adds the cause or the flag to use to an error that is in the log.
void assembly_explain(const Assembled *input, Bytes log, Error *err);
// Appends the messages with the user's files and lines in place of <stdin>.
void assembly_add_messages(Buffer *out, const Assembled *input, Bytes log);
