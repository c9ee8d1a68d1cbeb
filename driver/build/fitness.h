// How well a toolchain suits a task, for a command that neither names nor pins one. It follows from the
// sources, the flags and what is installed: nothing is compiled to find out.
#pragma once

#include "build/task.h"
#include "compile/hip_survey.h"

typedef struct {
    const Target *target; // NULL for any
    const Task *task;     // NULL when only the target is known
    bool is_surveyed;
    HipSurvey survey;
} Demand;

typedef struct {
    bool knows_target;
    size_t missing_headers;
    bool has_whole_hip; // or needs none
} Fitness;

// Reads the sources on first use. The caller frees demand->survey.
Fitness fitness_of(const CompilerInfo *info, Demand *demand);
// Whether it lacks nothing that the sources name.
bool fitness_suffices(Fitness fitness);
// `rival` comes later in the order of toolchains, so it must be better and not only as good.
bool fitness_beats(Fitness rival, Fitness best);
