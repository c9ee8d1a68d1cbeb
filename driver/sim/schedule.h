// The order in which work-groups and their waves run: that of the grid, or one drawn from a seed.
#pragma once

#include "sim/group.h"

typedef struct {
    unsigned wave;
    unsigned length; // in instructions
} Turn;

// The index of the group that starts at this position. Groups change places only within runs of `window`,
// since code may count on a GPU's starting them in order.
uint64_t schedule_group(const Dispatch *dispatch, uint64_t position, uint64_t window);
// Gives each wave one turn. Waves take turns so that one may wait for another in a loop.
void schedule_round(Turn turns[MOST_WAVES], Group *group);
