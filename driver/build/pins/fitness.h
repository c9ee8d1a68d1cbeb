// How well a toolchain suits a task, for a command that neither names nor pins one. It follows from the
// sources, the flags and what is installed: nothing is compiled to find out.
#pragma once

#include "build/task.h"
#include "compile/hip/hip_survey.h"

typedef struct {
    const Target *target; // NULL for any
    const Task *task;     // NULL when only the target is known
    bool is_surveyed;
    HipSurvey survey;
} Demand;

// The gravest first. The default toolchain comes before all that is only a guess, so that installing another
// moves no build that worked.
typedef enum {
    FLAW_UNKNOWN_TARGET,
    FLAW_NO_SUCH_VERSION, // of code objects
    FLAW_MISSING_HEADERS,
    FLAW_NOT_THE_DEFAULT,
    FLAW_ONLY_HIPRTC,
    FLAW_POSSIBLY_MISSING_HEADERS,
    FLAW_COUNT,
} Flaw;

typedef struct {
    size_t flaws[FLAW_COUNT];
} Fitness;

// Reads the sources on first use. The caller frees demand->survey.
Fitness fitness_of(const CompilerInfo *info, bool is_default, Demand *demand);
// Whether no toolchain that comes later can beat it.
bool fitness_is_best(Fitness fitness);
bool fitness_beats(Fitness rival, Fitness best);
