// Asking clang's preprocessor which files a preamble reads, and which of the user's macros it looks at.
#pragma once

#include "compile/preamble/preamble.h"

typedef struct {
    StrList macros;       // the user's -D and -U flags that may matter; the preamble meets no other's name
    StrList files;        // in the order of reading
    Facts facts;          // completed; the survey is true while they hold
    bool has_open_pragma; // one whose effect outlasts the preamble, and which a precompiled header forgets
    bool was_stored;
} PreambleSurvey;

// Fills a zeroed survey, which the caller frees after a failure too. It fails when the preamble has errors.
// Unless `since` is NULL, it also fails rather than look again at files that changed after that time.
bool preamble_survey(PreambleSurvey *survey, const Preamble *preamble, const struct timespec *since);
bool preamble_survey_changed_since(const PreambleSurvey *survey, const Preamble *preamble,
                                   struct timespec time);
void preamble_survey_free(PreambleSurvey *survey);
