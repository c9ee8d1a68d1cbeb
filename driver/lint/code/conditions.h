// Branches that compare a scalar register with a small number. Assembly often guards a load with such a test,
// and its wait with the same test again, so that the path through the one but not the other is never taken.
#pragma once

#include "lint/code/flow.h"

// That a scalar register has a value, until it is written.
typedef struct {
    Use subject;
    int32_t value;
} Assumption;

enum { MOST_CASES = 6 };

// Lists cases of which one holds at the step, by the nearest such branch straight above it. 0 without one.
size_t conditions_list_cases(Assumption cases[MOST_CASES], const Flow *flow, uint32_t step);

typedef enum { MAY_BRANCH, ALWAYS_BRANCHES, NEVER_BRANCHES } BranchOutcome;

BranchOutcome conditions_decide(const Flow *flow, uint32_t branch, const Assumption *assumption);
