// A preamble's precompiled header. It is stored under what clang read and not how that was found, so projects
// with different search folders and macros share one.
#pragma once

#include "compile/preamble/preamble_survey.h"

typedef struct {
    const char *path;    // NULL when there is none to use
    const char *refusal; // why there can be none, or NULL
    const char *log;     // clang's messages about the preamble
    const char *record;  // the file that holds the above
} Precompiled;

typedef enum {
    PRECOMPILE_NEVER,
    PRECOMPILE_PLAIN,
    PRECOMPILE_BASE, // HIP's own headers, which are known to allow it
} Precompiling;

// Recalls the header, or makes it. The texts live as long as the job.
Precompiled precompiled_open(const Preamble *preamble, const PreambleSurvey *survey, Precompiling making);
// Keeps it from being used again.
void precompiled_refuse(const Precompiled *header, const char *reason);
// clang emits the functions that HIP's headers always define in another order when it reads them precompiled.
// The optimiser normally removes them; this tells whether they are left in an output.
bool precompiled_order_shows_in(Bytes output);
