#include "checks/ordering.h"

#include <stdlib.h>

GridOrder *grid_order_create(const Dispatch *dispatch) {
    return calloc(1, sizeof(GridOrder) + dispatch->group_count * dispatch->group_waves * sizeof(uint32_t));
}

static uint32_t tick(Ordering *ordering) {
    return ordering->grid->now += ordering->grid->now < UINT32_MAX;
}

static void advance(uint32_t *time, uint32_t to) {
    *time = GREATER(*time, to);
}

Ordering ordering_of_group(GridOrder *grid, const Group *group) {
    unsigned waves = group->dispatch->group_waves;
    return (Ordering){.grid = grid, .group_waves = waves, .first_wave = (uint32_t)group->index * waves};
}

void ordering_pass_barrier(Ordering *ordering) {
    ordering->barrier = tick(ordering);
    for (unsigned i = 0; i < ordering->group_waves; i++)
        ordering->waves[i].acquired = ordering->group_acquired;
}

void ordering_release(Ordering *ordering, unsigned wave, Space space) {
    ordering->waves[wave].released_in_group = tick(ordering);
    if (space != SPACE_GLOBAL)
        return;
    // It passes on whatever of its group is ordered before it.
    for (unsigned i = 0; i < ordering->group_waves; i++) {
        uint32_t seen = LESSER(ordering->waves[i].released_in_group, ordering->waves[wave].acquired_in_group);
        advance(&ordering->grid->released[ordering->first_wave + i],
                i == wave ? ordering->grid->now : GREATER(ordering->barrier, seen));
    }
}

void ordering_acquire(Ordering *ordering, unsigned wave, Space space) {
    ordering->waves[wave].acquired_in_group = tick(ordering);
    if (space == SPACE_GLOBAL)
        ordering->group_acquired = ordering->grid->now;
    ordering->waves[wave].acquired = ordering->group_acquired;
}

void ordering_release_late(Ordering *ordering, uint32_t grid_wave, uint32_t time, Space space) {
    uint32_t first = grid_wave - grid_wave % ordering->group_waves;
    if (first == ordering->first_wave)
        advance(&ordering->waves[grid_wave - first].released_in_group, time + 1);
    for (uint32_t wave = first; space == SPACE_GLOBAL && wave < first + ordering->group_waves; wave++)
        advance(&ordering->grid->released[wave], time + (wave == grid_wave));
}
