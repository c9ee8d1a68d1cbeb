// The memory that kernels can reach: regions, sorted by address.
#pragma once

#include "sim/sim.h"

#include <pthread.h>

typedef struct {
    pthread_mutex_t lock;
    VECTOR(SimRegion) regions;
} AddressSpace;

bool address_space_map(AddressSpace *space, const SimRegion *region, Error *err);
// Returns the size of what was mapped there, or 0.
uint64_t address_space_unmap(AddressSpace *space, uint64_t address);
// The region that holds `address`, or else the one closest to it. False when nothing is mapped.
bool address_space_nearest(SimRegion *region, AddressSpace *space, uint64_t address);
// The bytes from `address` to the end of its region; none when it is not mapped.
Bytes address_space_view(AddressSpace *space, uint64_t address);

static inline bool region_holds(const SimRegion *region, uint64_t address, uint64_t size) {
    uint64_t offset = address - region->address;
    return offset < region->size && size <= region->size - offset;
}
