#include "sim/memory/stray.h"

enum { WIDEST_ACCESS = 16, WIDEST_SCALAR_LOAD = 64 };

void stray_to_nowhere(const Access *access, uint64_t lanes, Move *move) {
    uint8_t zeros[WIDEST_ACCESS] = {0};
    Access load = *access;
    load.kind = ACCESS_LOAD;
    access_set_place(&load, SPACE_NOWHERE, lanes, zeros, &zero_lanes);
    if (lanes && load.result != NO_REGISTER)
        move(&load);
}

// `bytes` has the place of each of the lane's bytes, or NULL for one that is dropped.
static void move_bytes(const Access *access, unsigned lane, uint8_t *const *bytes, Move *move) {
    _Alignas(WIDEST_ACCESS) uint8_t copy[WIDEST_ACCESS] = {0};
    for (unsigned i = 0; i < access->size; i++)
        copy[i] = bytes[i] ? *bytes[i] : 0;
    Access own = *access;
    access_set_place(&own, SPACE_NOWHERE, 1ULL << lane, copy, &zero_lanes);
    move(&own);
    for (unsigned i = 0; i < access->size && access->kind != ACCESS_LOAD; i++)
        if (bytes[i])
            *bytes[i] = copy[i];
}

// A card drops only what lies beyond the blocks that the group was given. Before gfx12, it drops the whole of
// an access that crosses their end.
bool stray_in_lds(const Access *access, uint64_t lanes, const Lanes *offsets, uint32_t size, Move *move) {
    const Wave *wave = access->wave;
    unsigned first = (unsigned)__builtin_ctzll(lanes);
    if (!wave_survives_access(access, SPACE_LDS, first, offsets->lane[first]))
        return false;
    uint64_t end = size < wave->lds_size ? size : wave->lds_room, dropped = 0;
    FOR_ACTIVE_LANES(lane, lanes) {
        uint64_t start = offsets->lane[lane];
        if (start + (wave->generation < 12 ? access->size : 1) > end) {
            dropped |= 1ULL << lane;
            continue;
        }
        uint8_t *bytes[WIDEST_ACCESS] = {0};
        for (unsigned i = 0; i < access->size && start + i < end; i++)
            bytes[i] = wave->lds + start + i;
        move_bytes(access, (unsigned)lane, bytes, move);
    }
    stray_to_nowhere(access, dropped, move);
    return true;
}

// False when one is missing.
static bool find_bytes(uint8_t **bytes, const Access *access, uint64_t address) {
    bool has_all = true;
    for (unsigned i = 0; i < access->size; i++) {
        const SimRegion *region = access_find_region(access->wave, address + i);
        bytes[i] = region && region_allows(region, access->kind)
                       ? region->host + (address + i - region->address)
                       : NULL;
        has_all = has_all && bytes[i];
    }
    return has_all;
}

bool stray_in_global(const Access *access, unsigned lane, uint64_t address, Move *move) {
    uint8_t *bytes[WIDEST_ACCESS];
    if (!find_bytes(bytes, access, address) && !wave_survives_access(access, SPACE_GLOBAL, lane, address))
        return false;
    move_bytes(access, lane, bytes, move);
    return true;
}

bool stray_scalar_load(uint8_t *out, const Access *access, uint64_t address) {
    uint8_t *bytes[WIDEST_SCALAR_LOAD];
    if (!find_bytes(bytes, access, address) && !wave_survives_access(access, SPACE_GLOBAL, LANES, address))
        return false;
    for (unsigned i = 0; i < access->size; i++)
        out[i] = bytes[i] ? *bytes[i] : 0;
    return true;
}
