#include "sim/memory/address_space.h"

#include <inttypes.h>

static bool insert(AddressSpace *space, const SimRegion *region, Error *err) {
    size_t index = VECTOR_COUNT_UP_TO(&space->regions, region->address);
    const SimRegion *items = space->regions.items;
    if ((index > 0 && region->address - items[index - 1].address < items[index - 1].size) ||
        (index < space->regions.count && items[index].address - region->address < region->size))
        return error_set(err, "the simulator already has memory at 0x%" PRIx64, region->address);
    if (!VECTOR_PUSH(&space->regions, *region))
        return error_no_memory(err);
    SimRegion *place = &space->regions.items[index];
    memmove(place + 1, place, (space->regions.count - 1 - index) * sizeof *place);
    *place = *region;
    return true;
}

bool address_space_map(AddressSpace *space, const SimRegion *region, Error *err) {
    pthread_mutex_lock(&space->lock);
    bool ok = insert(space, region, err);
    pthread_mutex_unlock(&space->lock);
    return ok;
}

uint64_t address_space_unmap(AddressSpace *space, uint64_t address) {
    pthread_mutex_lock(&space->lock);
    size_t after = VECTOR_COUNT_UP_TO(&space->regions, address);
    uint64_t size = 0;
    if (after > 0 && space->regions.items[after - 1].address == address) {
        SimRegion *place = &space->regions.items[after - 1];
        size = place->size;
        free(place->notes);
        memmove(place, place + 1, (space->regions.count-- - after) * sizeof *place);
    }
    pthread_mutex_unlock(&space->lock);
    return size;
}

bool address_space_nearest(SimRegion *region, AddressSpace *space, uint64_t address) {
    pthread_mutex_lock(&space->lock);
    size_t after = VECTOR_COUNT_UP_TO(&space->regions, address);
    const SimRegion *below = after > 0 ? &space->regions.items[after - 1] : NULL;
    const SimRegion *above = after < space->regions.count ? &space->regions.items[after] : NULL;
    bool above_is_closer =
        above && (!below || (address - below->address >= below->size &&
                             above->address - address < address - below->address - below->size));
    if (above_is_closer || below)
        *region = above_is_closer ? *above : *below;
    pthread_mutex_unlock(&space->lock);
    return above || below;
}

Bytes address_space_view(AddressSpace *space, uint64_t address) {
    SimRegion region;
    if (!address_space_nearest(&region, space, address) || !region_holds(&region, address, 1))
        return (Bytes){0};
    return (Bytes){region.host + (address - region.address), region.size - (address - region.address)};
}
