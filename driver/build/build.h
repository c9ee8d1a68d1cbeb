// Carrying out a plan.
#pragma once

#include "build/pins/toolset.h"
#include "build/plan.h"

// Called from any thread, but never from two at once.
typedef struct {
    void (*messages)(const char *text);        // the compiler's, and commands
    void (*failure)(const Error *err);         // of one job; the build goes on
    bool (*output)(Bytes content, Error *err); // what was sent to "-", in the order of the plan
} BuildReporter;

// Fails with an empty message when the reporter has been told why.
bool build_run(const Plan *plan, Toolset *toolset, const BuildReporter *reporter, Error *err);
