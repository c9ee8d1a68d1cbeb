// What a HIP source asks for, read from its text and its own headers with no compiler. Conditions are not
// followed, so it guides the choice of a toolchain and a warning, and never shapes code.
#pragma once

#include "compile/header_places.h"

typedef struct {
    StrList headers; // included, and not among the user's own
    bool has_host_code;
    bool knows_hiprtc; // it tests __HIPCC_RTC__, so it is taken to leave out what hiprtc's header lacks
    bool defines_main;
} HipSurvey;

// Adds to a survey, which starts zeroed. A file that cannot be read adds nothing; the compile reports it.
void hip_survey_add(HipSurvey *survey, const Options *options, const Input *input);
// How many of those headers a compile with this toolchain would not find.
size_t hip_survey_count_missing(const HipSurvey *survey, const Options *options, const CompilerInfo *info);
void hip_survey_free(HipSurvey *survey);
