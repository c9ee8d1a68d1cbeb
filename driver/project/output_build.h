// Building one output, and writing it with its record.
#pragma once

#include "project/variants.h"

typedef struct {
    Buffer commands; // with -v
    Buffer cache_warning;
    Buffer compiler;
} OutputMessages;

// Appends to the messages. An error with an empty message means that they tell why. Several outputs may be
// built at once.
bool output_build(OutputMessages *messages, Output *output, Toolset *toolset, Journal *journal, Error *err);
