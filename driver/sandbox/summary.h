// What the programs in a sandbox did. They note it in the folder as they go, so a crash loses nothing.
#pragma once

#include "sandbox/sandbox.h"

#include <jansson.h>

typedef struct {
    _Atomic uint64_t processes, launches, waves, instructions;
    _Atomic uint64_t reports[WEIGHT_COUNT];
} SandboxCounts;

bool summary_start(const Sandbox *sandbox, Error *err);
// All processes share them. They stay mapped until this one ends.
SandboxCounts *summary_map_counts(const Sandbox *sandbox, Error *err);
// A place that several processes report is kept once. A fault that stopped its kernel has no place, and goes
// by its text.
void summary_add(const Sandbox *sandbox, SandboxCounts *counts, const Finding *finding);
// The document of `hsacc sim --json`, but for how the program ended.
json_t *summary_read(const Sandbox *sandbox, Error *err);
