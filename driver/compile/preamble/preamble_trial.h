// Compiling a preamble alone, with and without its precompiled header. From that, clang emits the definitions
// in outer scopes before those in inner ones, and forgets which device variables the host's code uses.
#pragma once

#include "compile/preamble/preamble_survey.h"

// Starts zeroed.
typedef struct {
    bool compiles;
    StrList symbols;
} PreambleTrial;

// With `header`, unless that is NULL.
void preamble_trial_run(PreambleTrial *trial, const Preamble *preamble, const PreambleSurvey *survey,
                        const char *header);
// Without a header, in a process of its own, so that the job's can do other work meanwhile.
void preamble_trial_run_apart(PreambleTrial *trial, const Preamble *preamble, const PreambleSurvey *survey);
// The reason not to use the header, or NULL.
const char *preamble_trial_find_difference(const PreambleTrial *plain, const PreambleTrial *precompiled);
