// Finding out which pieces of source give the bytes that they are meant to, with few runs of the assembler.
#pragma once

#include "reassemble/assembler.h"

typedef struct {
    size_t text_start, text_size; // in the list's `texts`
    Bytes expected;               // at most a descriptor's size
    bool refused, matches;
} Trial;

typedef struct {
    Buffer texts;
    VECTOR(Trial) trials;
} TrialList;

// For the lines that were appended to `texts` since the last trial.
bool trials_add(TrialList *list, Bytes expected, Error *err);
// Sets each one's `matches`. A piece that the assembler refuses, or crashes on, is no error.
bool trials_run(TrialList *list, const Assembler *assembler, Error *err);
void trials_free(TrialList *list);

// Appends the object to `output`, or sets *accepted to false. It fails only for a cause outside the source.
bool trial_assemble(bool *accepted, Buffer *output, Buffer *log, const Assembler *assembler,
                    const Buffer *source, Error *err);
