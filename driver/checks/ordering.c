#include "checks/ordering.h"

#include <string.h>

// What the entry's function calls has not been decoded yet.
static bool may_acquire(const Dispatch *dispatch) {
    for (const Instruction *at = dispatch->entry; at->size > 0; at++)
        if (at->operation.flags & (CALLS | JUMPS) || at->operation.opcode->family == FAMILY_WAVE_SYNC ||
            (at->operation.flags & BRANCHES && !at->target) ||
            fence_of(at, dispatch->sim->code.machine.generation) == FENCE_INVALIDATE)
            return true;
    return !dispatch->result.kernel; // without a symbol, its end is not known
}

bool grid_order_start(GridOrder *grid, const Dispatch *dispatch) {
    *grid = (GridOrder){.may_acquire = dispatch->group_count > 1 && may_acquire(dispatch),
                        .needs_write_back = fences_need_write_back(&dispatch->sim->code.config.target)};
    return !grid->may_acquire || releases_start(&grid->releases, dispatch);
}

void grid_order_free(GridOrder *grid) {
    releases_free(&grid->releases);
}

void ordering_start(Ordering *ordering, GridOrder *grid, const Group *group) {
    unsigned waves = group->dispatch->group_waves;
    memset(ordering, 0, offsetof(Ordering, waves) + waves * sizeof(WaveOrder));
    ordering->grid = grid;
    ordering->group_waves = waves;
    ordering->first_wave = (uint32_t)group->index * waves;
}

void ordering_free(Ordering *ordering) {
    free(ordering->channel_keys);
    free(ordering->channel_times);
    ordering->channel_keys = NULL;
    ordering->channel_times = NULL;
    ordering->channel_count = ordering->channel_capacity = 0;
}

uint32_t ordering_tick(Ordering *ordering) {
    GridOrder *grid = ordering->grid;
    grid->is_exhausted |= grid->now == UINT32_MAX;
    return grid->now += grid->now < UINT32_MAX;
}

static void advance(uint32_t *time, uint32_t to) {
    *time = GREATER(*time, to);
}

// What every wave has written back, any of them may now pass on.
void ordering_pass_barrier(Ordering *ordering, unsigned wave_count) {
    ordering->barrier = ordering_tick(ordering);
    uint32_t by_all = ordering->grid->needs_write_back ? ordering->barrier : 0;
    for (const WaveOrder *own = ordering->waves; by_all && own < ordering->waves + wave_count; own++)
        if (own->after_last_store > own->released.own)
            by_all = LESSER(by_all, own->released.own);
    for (unsigned i = 0; by_all && i < wave_count; i++) {
        advance(&ordering->waves[i].released.group, by_all);
        advance(&ordering->waves[i].written_back.group, by_all);
    }
    ordering->barrier_count++;
    ordering_free(ordering);
}

void ordering_pass_wave_barrier(Ordering *ordering, unsigned wave) {
    ordering->waves[wave].ordered.of[wave] = ordering_tick(ordering);
}

// A wave passes on whatever of its group is ordered before it. One time stands for all the other waves.
static Coverage coverage_now(Ordering *ordering, unsigned wave) {
    Coverage coverage = {ordering_tick(ordering), ordering->barrier};
    for (unsigned other = 0; other < ordering->group_waves; other++)
        if (other != wave)
            advance(&coverage.group, ordering->waves[wave].ordered.of[other]);
    return coverage;
}

void ordering_pass_fence(Ordering *ordering, unsigned wave, Fence fence) {
    WaveOrder *own = &ordering->waves[wave];
    if (!ordering->grid->may_acquire)
        return;
    if (fence == FENCE_INVALIDATE)
        ordering->acquired = releases_join(&ordering->grid->releases, ordering->acquired, ordering->seen);
    if (fence == FENCE_WRITE_BACK)
        own->written_back = coverage_now(ordering, wave);
    if (fence == FENCE_STORES_DONE)
        own->has_stores_under_way = false;
    if (fence == FENCE_STORES_DONE && ordering->grid->needs_write_back)
        own->released = own->written_back;
}

Release ordering_release_to_grid(Ordering *ordering, unsigned wave, bool is_store) {
    WaveOrder *own = &ordering->waves[wave];
    if (!ordering->grid->may_acquire)
        return 0;
    if (!own->has_stores_under_way && !ordering->grid->needs_write_back)
        own->released = coverage_now(ordering, wave);
    own->has_stores_under_way |= is_store;
    own->after_last_store = is_store ? ordering->grid->now + 1 : own->after_last_store;
    if (own->released.own != own->release_coverage.own ||
        own->released.group != own->release_coverage.group || own->release_parent != ordering->acquired) {
        own->release = releases_add(&ordering->grid->releases, ordering->first_wave + wave, own->released,
                                    ordering->acquired);
        own->release_coverage = own->released;
        own->release_parent = ordering->acquired;
    }
    return own->release;
}

void ordering_see_release(Ordering *ordering, Release release) {
    ordering->seen = releases_join(&ordering->grid->releases, ordering->seen, release);
}

// The slot that has the key, or the free one where it belongs.
static size_t find_slot(const uint64_t *keys, size_t capacity, uint64_t key) {
    size_t slot = (key * 0x9e3779b97f4a7c15) >> 32 & (capacity - 1);
    while (keys[slot] && keys[slot] != key)
        slot = (slot + 1) & (capacity - 1);
    return slot;
}

static bool grow_channels(Ordering *ordering) {
    size_t capacity = GREATER(2 * ordering->channel_capacity, 16), waves = ordering->group_waves,
           count = ordering->channel_count;
    uint64_t *keys = calloc(capacity, sizeof *keys);
    uint32_t *times = calloc(capacity * waves, sizeof *times);
    for (size_t i = 0; keys && times && i < ordering->channel_capacity; i++) {
        if (!ordering->channel_keys[i])
            continue;
        size_t slot = find_slot(keys, capacity, ordering->channel_keys[i]);
        keys[slot] = ordering->channel_keys[i];
        memcpy(&times[slot * waves], &ordering->channel_times[i * waves], waves * sizeof *times);
    }
    ordering_free(ordering);
    ordering->channel_keys = keys;
    ordering->channel_times = times;
    if (!keys || !times)
        return false;
    ordering->channel_count = count;
    ordering->channel_capacity = capacity;
    return true;
}

void ordering_send(Ordering *ordering, unsigned wave, uint64_t channel) {
    if (2 * ordering->channel_count >= ordering->channel_capacity && !grow_channels(ordering)) {
        ordering->grid->is_exhausted = true;
        return;
    }
    size_t slot = find_slot(ordering->channel_keys, ordering->channel_capacity, channel);
    ordering->channel_count += !ordering->channel_keys[slot];
    ordering->channel_keys[slot] = channel;
    uint32_t *times = &ordering->channel_times[slot * ordering->group_waves];
    for (unsigned i = 0; i < ordering->group_waves; i++)
        advance(&times[i], i == wave ? ordering->grid->now : ordering->waves[wave].ordered.of[i]);
}

void ordering_receive(Ordering *ordering, unsigned wave, uint64_t channel) {
    if (ordering->channel_capacity == 0)
        return;
    size_t slot = find_slot(ordering->channel_keys, ordering->channel_capacity, channel);
    for (unsigned i = 0; i < ordering->group_waves; i++)
        advance(&ordering->waves[wave].ordered.of[i],
                ordering->channel_times[slot * ordering->group_waves + i]);
}

// What the sender had received by then is not kept, so this takes all that it has now.
void ordering_receive_late(Ordering *ordering, unsigned wave, unsigned sender, uint32_t time) {
    for (unsigned i = 0; i < ordering->group_waves; i++)
        advance(&ordering->waves[wave].ordered.of[i],
                i == sender ? time + 1 : LESSER(ordering->waves[sender].ordered.of[i], time + 1));
}

enum { DEVICE_CHANNEL = 1 };

void ordering_arrive_at_device(Ordering *ordering, unsigned wave) {
    GridOrder *grid = ordering->grid;
    Coverage coverage = coverage_now(ordering, wave);
    ordering_send(ordering, wave, DEVICE_CHANNEL);
    if (grid->may_acquire)
        grid->of_device_barriers = releases_join(
            &grid->releases, grid->of_device_barriers,
            releases_add(&grid->releases, ordering->first_wave + wave, coverage, ordering->acquired));
}

void ordering_leave_device(Ordering *ordering, unsigned wave) {
    ordering_receive(ordering, wave, DEVICE_CHANNEL);
    ordering->acquired =
        releases_join(&ordering->grid->releases, ordering->acquired, ordering->grid->of_device_barriers);
}
