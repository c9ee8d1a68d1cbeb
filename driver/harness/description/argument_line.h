// The value of an arg_in or arg_out line.
#pragma once

#include "harness/description/description.h"

// What the arguments of one file's tests may take together.
enum { MOST_TEST_DATA = 1 << 30 };

typedef struct {
    Arena *arena;
    const char *folder; // where data files are looked for
    uint64_t used;      // of MOST_TEST_DATA
} ArgumentStore;

// Fills in the input or the output side of `argument`. Cuts `text` into words in place.
bool argument_line_parse(TestArgument *argument, ArgumentStore *store, char *text, bool is_output,
                         Error *err);
