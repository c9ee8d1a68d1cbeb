// Which earlier accesses happen before a wave's next one.
//
// A clock ticks at each barrier and each synchronising access. Within a group, any two such accesses to one
// address order what came before the first with what follows the second, since a fence of that scope often
// leaves no instruction. Between groups, the first must follow a release, and the second precede an acquire.
#pragma once

#include "checks/fences.h"
#include "checks/releases.h"

typedef struct {
    uint32_t now;
    bool is_exhausted; // of time or of memory
    bool may_acquire;  // otherwise no release is worth keeping
    bool needs_write_back;
    Releases releases;
    Release of_device_barriers;
} GridOrder;

// For each wave of the group, the time before which its accesses are ordered. A wave's own entry is for its
// other lanes.
typedef struct {
    uint32_t of[MOST_WAVES];
} Times;

typedef struct {
    Times ordered;
    bool has_stores_under_way;
    uint32_t after_last_store;
    Coverage written_back, released;
    Release release, release_parent; // the last that it made, and what the group had acquired then
    Coverage release_coverage;
} WaveOrder;

// One group's view.
typedef struct {
    GridOrder *grid;
    uint32_t barrier; // the time of the last
    uint32_t barrier_count;
    unsigned group_waves;
    uint32_t first_wave; // waves are numbered through the grid
    // The waves of a group share their caches, so it is the group that acquires.
    Release seen, acquired;
    // What was passed through each address since the last barrier: a hash table of `group_waves` times for
    // each.
    size_t channel_count, channel_capacity;
    uint64_t *channel_keys;
    uint32_t *channel_times;
    WaveOrder waves[MOST_WAVES];
} Ordering;

// False without memory. It is freed after that too.
bool grid_order_start(GridOrder *grid, const Dispatch *dispatch);
void grid_order_free(GridOrder *grid);

void ordering_start(Ordering *ordering, GridOrder *grid, const Group *group);
void ordering_free(Ordering *ordering);

// From here, `wave` counts within the group.
void ordering_pass_barrier(Ordering *ordering, unsigned wave_count);
void ordering_pass_wave_barrier(Ordering *ordering, unsigned wave);
void ordering_pass_fence(Ordering *ordering, unsigned wave, Fence fence);
// A barrier or a semaphore of the whole GPU.
void ordering_arrive_at_device(Ordering *ordering, unsigned wave);
void ordering_leave_device(Ordering *ordering, unsigned wave);

// Comes before a wave writes global memory, and returns what that releases to other groups.
Release ordering_release_to_grid(Ordering *ordering, unsigned wave, bool is_store);
void ordering_see_release(Ordering *ordering, Release release);

// Comes before each instruction that synchronises. A channel is any number but 0 that stands for an address.
uint32_t ordering_tick(Ordering *ordering);
void ordering_send(Ordering *ordering, unsigned wave, uint64_t channel);
void ordering_receive(Ordering *ordering, unsigned wave, uint64_t channel);
// A plain store of the group's, at `time`, turns out to have been sent.
void ordering_receive_late(Ordering *ordering, unsigned wave, unsigned sender, uint32_t time);

// For an access of another wave, or of another lane.
INLINE bool ordering_holds(const Ordering *ordering, uint32_t grid_wave, uint32_t time, unsigned later_wave) {
    uint32_t wave = grid_wave - ordering->first_wave;
    if (wave < ordering->group_waves)
        return time < ordering->barrier || time < ordering->waves[later_wave].ordered.of[wave];
    return ordering->acquired &&
           releases_cover(&ordering->grid->releases, ordering->acquired, grid_wave, time);
}
