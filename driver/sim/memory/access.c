#include "sim/memory/access.h"

#include <string.h>

#include "sim/memory/stray.h"
#include "sim/memory/transfer.h"
#include "sim/observer.h"

#define EIGHT(first)                                                                                         \
    (first), (first) + 4, (first) + 8, (first) + 12, (first) + 16, (first) + 20, (first) + 24, (first) + 28
const Lanes zero_lanes = {{0}};
const Lanes four_bytes_a_lane = {
    {EIGHT(0), EIGHT(32), EIGHT(64), EIGHT(96), EIGHT(128), EIGHT(160), EIGHT(192), EIGHT(224)}};

const SimRegion *access_find_region(Wave *wave, uint64_t address) {
    Group *group = wave->group;
    for (size_t i = 0; i < REGIONS_REMEMBERED; i++)
        if (region_holds(&group->regions[i], address, 1))
            return &group->regions[i];
    SimRegion *region = &group->regions[group->regions_found++ % REGIONS_REMEMBERED];
    if (!dispatch_find_region(region, group->dispatch, address))
        *region = (SimRegion){0};
    return region_holds(region, address, 1) ? region : NULL;
}

// Broadcasts repeat an address in the next lane, and tiles in the next row of 16.
uint64_t access_distinct_lanes(const Access *access) {
    const Lanes *offsets = access->offsets;
    uint64_t lanes = access->lanes, as_next = 0, as_next_row = 0;
    if (!(lanes & (lanes - 1)))
        return lanes;
    for (unsigned first = 0, count = access->wave->lanes; first < count; first += 4) {
        const uint32_t *at = &offsets->lane[first];
        Quad own = *(const AnyQuad *)at,
             next = {at[1], at[2], at[3], offsets->lane[(first + 4) & (count - 1)]};
        Quad next_row = *(const AnyQuad *)&offsets->lane[(first + 16) & (count - 1)];
        as_next |= (uint64_t)quad_signs((Quad)(own == next)) << first;
        as_next_row |= (uint64_t)quad_signs((Quad)(own == next_row)) << first;
    }
    return lanes & ~(as_next & lanes >> 1) & ~(as_next_row & lanes >> 16);
}

static void load_short(const Access *access) {
    Lanes *to = &access->wave->v[access->result];
    unsigned shift = access->flags & HIGH_HALF ? 16 : 0;
    uint32_t own = access->flags & (LOW_HALF | HIGH_HALF) ? 0xffffU << shift : UINT32_MAX;
    uint32_t kept = access->instruction->operation.operands[SLOT_RESULT].halves == BOTH_HALVES ? 0 : ~own;
    FOR_ACTIVE_LANES(lane, access->lanes) {
        const uint8_t *at = access->host + access->offsets->lane[lane];
        uint32_t value = access->size == 1 ? *at : load_u16(at);
        if (access->flags & SIGNED)
            value = (uint32_t)sign_extend(value, 8 * access->size);
        to->lane[lane] = (to->lane[lane] & kept) | (value << shift & own);
    }
}

static void store_short(const Access *access) {
    const Lanes *from = &access->wave->v[access->data];
    FOR_ACTIVE_LANES(lane, access->lanes) {
        uint8_t *at = access->host + access->offsets->lane[lane];
        uint16_t value = (uint16_t)(from->lane[lane] >> (access->flags & HIGH_HALF ? 16 : 0));
        if (access->size == 1)
            *at = (uint8_t)value;
        else
            memcpy(at, &value, sizeof value);
    }
}

INLINE void move_words(const Access *access, unsigned words, unsigned blocks) {
    if (access->kind == ACCESS_LOAD)
        load_words(&access->wave->v[access->result], access->host, access->offsets, access->lanes, words,
                   blocks);
    else
        store_words(access->host, access->offsets, &access->wave->v[access->data], access->lanes, words,
                    blocks);
}

INLINE void move(const Access *access, unsigned blocks) {
    if (access->instruction->watch)
        observers_see_access(access);
    if (access->kind == ACCESS_ATOMIC)
        access_update(access);
    else if (access->size == 4)
        move_words(access, 1, blocks);
    else if (access->size == 8)
        move_words(access, 2, blocks);
    else if (access->size == 16)
        move_words(access, 4, blocks);
    else if (access->size == 12)
        move_words(access, 3, blocks);
    else
        (access->kind == ACCESS_LOAD ? load_short : store_short)(access);
}

// Adds to each address, and returns the lanes whose access does not end within `size`.
INLINE uint64_t find_outside(Lanes *offsets, const Lanes *addresses, uint32_t addend, uint64_t lanes,
                             uint32_t size, unsigned bytes, unsigned blocks) {
    uint32_t last = size - bytes;
    Block any = (Block){0} + last; // which is negative when nothing fits
    FOR_BLOCKS(i, blocks) {
        offsets->block[i] = addresses->block[i] + addend;
        any |= offsets->block[i] | (last - offsets->block[i]);
    }
    if (!block_has_sign(any))
        return 0;
    uint64_t outside = 0;
    FOR_BLOCKS(i, blocks)
        outside |= (uint64_t)block_signs(offsets->block[i] | last | (last - offsets->block[i]))
                   << BLOCK_LANES * i;
    return outside & lanes;
}

INLINE bool reach_lds(Access *access, uint64_t lanes, const Lanes *addresses, uint32_t addend,
                      Move *move_data, unsigned blocks) {
    Wave *wave = access->wave;
    Lanes offsets;
    uint32_t size = wave->generation == 8 && access->instruction->instruction_class == CLASS_LDS &&
                            !(access->flags & COUNTS_LANES)
                        ? LESSER(wave->lds_size, wave->s[SGPR_M0])
                        : wave->lds_size;
    uint64_t outside = find_outside(&offsets, addresses, addend, lanes, size, access->size, blocks);
    if (outside && !stray_in_lds(access, outside, &offsets, size, move_data))
        return false;
    access_set_place(access, SPACE_LDS, lanes & ~outside, wave->lds, &offsets);
    move_data(access);
    return true;
}

// Unsets each lane's share up to the furthest of these accesses.
static bool prepare_scratch(const Access *access, uint64_t lanes, const Lanes *offsets) {
    enum { STEP = 256 };
    Wave *wave = access->wave;
    uint64_t end = 0;
    FOR_ACTIVE_LANES(lane, lanes) {
        end = GREATER(end, (uint64_t)offsets->lane[lane] + access->size);
        if (end > wave->scratch_size)
            return wave_survives_access(access, SPACE_SCRATCH, (unsigned)lane, offsets->lane[lane]);
    }
    end = LESSER(align_up(end, STEP), wave->scratch_size);
    for (size_t lane = 0; lane < wave->lanes; lane++)
        memset(wave->scratch + lane * wave->scratch_size + wave->scratch_ready, UNSET_BYTE,
               end - wave->scratch_ready);
    wave->scratch_ready = (uint32_t)end;
    return true;
}

INLINE bool reach_scratch(Access *access, uint64_t lanes, const Lanes *addresses, uint32_t addend,
                          Move *move_data, unsigned blocks) {
    Wave *wave = access->wave;
    Lanes offsets;
    uint64_t beyond =
        find_outside(&offsets, addresses, addend, lanes, wave->scratch_ready, access->size, blocks);
    if (beyond && !prepare_scratch(access, beyond, &offsets))
        return false;
    FOR_BLOCKS(i, blocks)
        offsets.block[i] += (BLOCK_POSITIONS + BLOCK_LANES * i) * wave->scratch_size;
    access_set_place(access, SPACE_SCRATCH, lanes, wave->scratch, &offsets);
    move_data(access);
    return true;
}

// The first lane's region takes all the lanes that lie in it, within a reach of 32 bits. Then come those that
// are left.
INLINE bool reach_global(Access *access, uint64_t lanes, const Lanes *low, const Lanes *high, uint64_t addend,
                         Move *move_data, unsigned blocks) {
    while (lanes && access->wave->state != WAVE_FAILED) {
        unsigned first = (unsigned)__builtin_ctzll(lanes);
        uint64_t address = (low->lane[first] | (uint64_t)high->lane[first] << 32) + addend;
        const SimRegion *region = access_find_region(access->wave, address);
        if (!region || !region_holds(region, address, access->size) || !region_allows(region, access->kind)) {
            if (!stray_in_global(access, first, address, move_data))
                return false;
            lanes &= lanes - 1;
            continue;
        }
        uint64_t origin = address - region->address - LESSER(address - region->address, INT32_MAX);
        uint32_t last = (uint32_t)LESSER(region->size - origin - access->size, UINT32_MAX - sizeof(Block));
        uint64_t start = region->address + origin - addend, inside = 0;
        Lanes offsets;
        FOR_BLOCKS(i, blocks) {
            offsets.block[i] = low->block[i] - (uint32_t)start;
            Block upper = high->block[i] + (Block)(low->block[i] < (uint32_t)start);
            inside |= (uint64_t)block_signs(
                          (Block)((upper == (uint32_t)(start >> 32)) & (offsets.block[i] <= last)))
                      << BLOCK_LANES * i;
        }
        access_set_place(access, SPACE_GLOBAL, lanes & inside, region->host + origin, &offsets);
        access->region = region;
        access->origin = origin;
        move_data(access);
        if (access->instruction->polls && access->result != NO_REGISTER)
            wave_poll(access->wave, address, access->wave->v[access->result].lane[first]);
        else if (access->kind == ACCESS_STORE) // so it may be getting somewhere
            access->wave->polling.repeats_since_store = 0;
        lanes &= ~inside;
    }
    if (access->wave->stalls_at_load && access->result != NO_REGISTER &&
        access->wave->state == WAVE_RUNNING) {
        access->wave->stalls_at_load = false;
        access->wave->state = WAVE_STALLED;
    }
    return access->wave->state != WAVE_FAILED;
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses): one argument is an attribute.
#define DEFINE_REACH(name, variant, attribute, blocks) \
    attribute static void move_##variant(const Access *access) { \
        move(access, blocks); \
    } \
    attribute static bool global_##variant(Access *access, uint64_t lanes, const Lanes *low, const Lanes *high, uint64_t addend) { \
        return reach_global(access, lanes, low, high, addend, move_##variant, blocks); \
    } \
    attribute static bool lds_##variant(Access *access, uint64_t lanes, const Lanes *addresses, uint32_t addend) { \
        return reach_lds(access, lanes, addresses, addend, move_##variant, blocks); \
    } \
    attribute static bool scratch_##variant(Access *access, uint64_t lanes, const Lanes *addresses, uint32_t addend) { \
        return reach_scratch(access, lanes, addresses, addend, move_##variant, blocks); \
    } \
    static void nowhere_##variant(Access *access, uint64_t lanes) { \
        stray_to_nowhere(access, lanes, move_##variant); \
    } \
    static const Reach name##_##variant[] = {{global_##variant, lds_##variant, scratch_##variant, nowhere_##variant}};
// NOLINTEND(bugprone-macro-parentheses)
// clang-format on

DEFINE_VARIANTS(DEFINE_REACH, reach)

const Reach *reach_for(const DecodeSetting *setting) {
    static const Reach *const reaches[VARIANT_COUNT] = VARIANTS_OF(reach);
    return reaches[variant_for(setting)];
}
