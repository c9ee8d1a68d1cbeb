// Accesses that do not lie in one piece of memory. Observers see them as going nowhere.
#pragma once

#include "sim/group.h"

// Moves the data of an access that has been placed.
typedef void Move(const Access *access);

INLINE bool region_allows(const SimRegion *region, AccessKind kind) {
    return kind == ACCESS_LOAD || (!region->read_only && !(kind == ACCESS_ATOMIC && region->lacks_atomics));
}

// Loads give zeros, and stores are dropped.
void stray_to_nowhere(const Access *access, uint64_t lanes, Move *move);

// The rest return false when they have failed the wave.

// For the lanes that do not end within `size`.
bool stray_in_lds(const Access *access, uint64_t lanes, const Lanes *offsets, uint32_t size, Move *move);
// It is no fault when regions that touch hold all of it.
bool stray_in_global(const Access *access, unsigned lane, uint64_t address, Move *move);
// The same for a scalar load, which has `access->size` bytes at `out` filled.
bool stray_scalar_load(uint8_t *out, const Access *access, uint64_t address);
