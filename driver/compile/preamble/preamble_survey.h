// Asking clang's preprocessor which files a preamble reads, and which of the user's macros it looks at.
#pragma once

#include "compile/preamble/preamble.h"

typedef struct {
    StrList macros;       // the user's -D and -U flags that may matter; the preamble meets no other's name
    StrList files;        // in the order of reading
    Facts facts;          // completed; the survey is true while they hold
    const char *obstacle; // to precompiling it, or NULL; lives as long as the job
    bool was_stored;
} PreambleSurvey;

// Fills a zeroed survey, which the caller frees after a failure too. It fails when the preamble has errors.
// Unless `since` is NULL, it also fails rather than look again at files that changed after that time.
bool preamble_survey(PreambleSurvey *survey, const Preamble *preamble, const struct timespec *since);
bool preamble_survey_changed_since(const PreambleSurvey *survey, const Preamble *preamble,
                                   struct timespec time);
// A precompiled header makes those absolute.
bool preamble_survey_has_relative_names(const PreambleSurvey *survey);
void preamble_survey_free(PreambleSurvey *survey);
