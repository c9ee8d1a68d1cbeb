// What a HIP source asks for, read from its text and its own headers with no compiler. It guides the choice
// of a toolchain and a warning, and never shapes code.
#pragma once

#include "compile/header_places.h"

// What stands under a condition is only possible, but for include guards and macros known to be defined.
typedef enum { NEED_SURE, NEED_POSSIBLE, NEED_COUNT } Certainty;

typedef struct {
    StrList headers[NEED_COUNT]; // included, and not among the user's own
    bool launches_kernels;       // for sure, or otherwise uses HIP's host API
    bool defines_main;
} HipSurvey;

// Adds to a survey, which starts zeroed. A file that cannot be read adds nothing; the compile reports it.
void hip_survey_add(HipSurvey *survey, const Options *options, const Input *input);
// How many of those headers a compile with this toolchain would not find.
size_t hip_survey_count_missing(const HipSurvey *survey, Certainty certainty, const Options *options,
                                const CompilerInfo *info);
void hip_survey_free(HipSurvey *survey);
