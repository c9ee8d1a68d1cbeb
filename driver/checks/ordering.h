// Which earlier accesses happen before a wave's next one.
//
// A clock ticks at each barrier and each synchronising access. An access is ordered before another wave's
// when it has been released, and that wave has acquired since it was made. Which address each side used is
// not kept, so this may order too much, and never too little.
#pragma once

#include "sim/group.h"

// Each time here covers the accesses that were made before it.
typedef struct {
    uint32_t now;
    uint32_t released[]; // to the whole grid, for each wave
} GridOrder;

// One group's view.
typedef struct {
    GridOrder *grid;
    uint32_t barrier; // the last
    unsigned group_waves;
    uint32_t first_wave; // waves are numbered through the grid
    struct {
        uint32_t released_in_group, acquired_in_group, acquired;
    } waves[MOST_WAVES];
    uint32_t group_acquired; // the latest of its waves
} Ordering;

// One block, for free().
GridOrder *grid_order_create(const Dispatch *dispatch);

Ordering ordering_of_group(GridOrder *grid, const Group *group);
void ordering_pass_barrier(Ordering *ordering);
// `wave` counts within the group. Through LDS, only that group takes part.
void ordering_release(Ordering *ordering, unsigned wave, Space space);
void ordering_acquire(Ordering *ordering, unsigned wave, Space space);
// A plain store at `time` turns out to have been a release.
void ordering_release_late(Ordering *ordering, uint32_t grid_wave, uint32_t time, Space space);

INLINE bool ordering_holds(const Ordering *ordering, uint32_t grid_wave, uint32_t time, unsigned later_wave) {
    uint32_t wave = grid_wave - ordering->first_wave;
    if (wave < ordering->group_waves && (time < ordering->barrier || wave == later_wave ||
                                         (time < ordering->waves[later_wave].acquired_in_group &&
                                          time < ordering->waves[wave].released_in_group)))
        return true;
    return time < ordering->waves[later_wave].acquired && time < ordering->grid->released[grid_wave];
}
