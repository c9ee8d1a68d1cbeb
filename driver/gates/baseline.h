// Comparing a build with the index of an earlier one.
#pragma once

#include "project/variants.h"

typedef struct {
    const char *file;
    const KernelResources *kernels;
    size_t kernel_count;
} BaselineOutput;

// It holds its own copy of the figures, so the index may be replaced.
typedef struct {
    Arena arena;
    BaselineOutput *outputs; // sorted by file
    size_t count;
} Baseline;

// Fills a zeroed baseline, which the caller frees after a failure too.
bool baseline_read(Baseline *baseline, const char *index_path, Error *err);
void baseline_free(Baseline *baseline);

// Appends a line for each figure that got worse, the first few outputs that are new or gone, and the counts.
bool baseline_compare(StrList *lines, const Baseline *baseline, const Variants *variants, Error *err);
