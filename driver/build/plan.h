// From options to the list of what is built and where it is written.
#pragma once

#include "options/options.h"

// Inputs that are built together, once for each target.
typedef struct {
    const Input *inputs;
    size_t input_count;
    Product product;
    bool bundled;
    bool quiet;           // an intermediate file, whose messages would repeat those of the real build
    const char **outputs; // one per target, or one in all when bundled; "-" is standard output
    size_t output_count;
    bool writes;         // false when the outputs are only named in a depfile
    const char *depfile; // or NULL
} Unit;

typedef struct {
    Arena arena;
    const Options *options; // borrowed
    const char *folder;     // to be created for the outputs, or NULL
    VECTOR(Unit) units;
} Plan;

// Refuses a plan in which a file would overwrite an input or another output.
bool plan_make(Plan *plan, const Options *options, Error *err);
void plan_free(Plan *plan);
