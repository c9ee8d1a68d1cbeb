// Sharing a few threads among the groups that a GPU would hold at once.
#pragma once

#include "sim/group.h"

// Runs the grid, and adds its counts to the dispatch's result. False when there was no memory for a group.
bool residents_run(Dispatch *dispatch, unsigned threads);
