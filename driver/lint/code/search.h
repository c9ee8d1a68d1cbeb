// Walking every path from one instruction, while something is counted: wait states, or later loads. A step is
// visited again only with a lower count, so a search ends, and sees the worst path to each step.
#pragma once

#include "lint/code/conditions.h"

enum { SEARCH_ENDS = UINT16_MAX };

typedef enum {
    CALLS_END_PATHS,
    CALLS_ARE_BRANCHES, // that may be taken or not
    CALLS_ARE_FOLLOWED, // into a known function, and back
} CallPolicy;

// Gives the count after the step, or SEARCH_ENDS for this path. It may not start another search.
typedef unsigned SearchVisitor(void *context, uint32_t step, unsigned count);

typedef struct {
    CallPolicy calls;
    SearchVisitor *visit;
    void *context;
    const Assumption *assumption; // that holds at the start, and rules some paths out; or NULL
} Quest;

// Starts with a count of 0 at the steps that follow `start`. Sets the flow's `failed` when memory runs out.
void search_after(Flow *flow, uint32_t start, const Quest *quest);
