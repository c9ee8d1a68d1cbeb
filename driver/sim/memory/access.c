#include "sim/memory/access.h"

#include "sim/alu/integer_math.h"
#include "sim/group.h"

uint8_t *access_lds(const Access *access, uint32_t offset) {
    Wave *wave = access->wave;
    if ((uint64_t)offset + access->size <= wave->lds_size)
        return wave->lds + offset;
    wave_fail_access(access, SPACE_LDS, offset);
    return NULL;
}

uint8_t *access_scratch(const Access *access, uint32_t offset) {
    Wave *wave = access->wave;
    if ((uint64_t)offset + access->size <= wave->scratch_size)
        return wave->scratch + (size_t)access->lane * wave->scratch_size + offset;
    wave_fail_access(access, SPACE_SCRATCH, offset);
    return NULL;
}

uint8_t *access_other_region(const Access *access, uint64_t address) {
    SimRegion *recent = access->wave->recent;
    SimRegion region = recent[1];
    if (!region_holds(&region, address, 1) &&
        !dispatch_find_region(&region, access->wave->group->dispatch, address))
        region.size = 0;
    recent[1] = recent[0];
    recent[0] = region;
    // Scalar loads come in whole words, so compilers widen a byte or a short to the word around it.
    if (access->lane == LANES)
        region.size = align_up(region.address + region.size, 4) - region.address;
    if (region_holds(&region, address, access->size) && (access->kind == ACCESS_LOAD || !region.read_only))
        return region.host + (address - region.address);
    wave_fail_access(access, SPACE_GLOBAL, address);
    return NULL;
}

void transfer_load_short(Lanes *to, const Pointers *pointers, const AccessRow *row, uint64_t active) {
    FOR_ACTIVE_LANES(lane, active) {
        uint32_t value = row->size == 1 ? *pointers->host[lane] : load_u16(pointers->host[lane]);
        if (row->flags & SIGNED)
            value = (uint32_t)sign_extend(value, 8 * row->size);
        uint32_t old = to->lane[lane];
        to->lane[lane] = row->flags & LOW_HALF    ? (old & 0xffff0000) | (value & 0xffff)
                         : row->flags & HIGH_HALF ? value << 16 | (old & 0xffff)
                                                  : value;
    }
}

static uint64_t lane_value(const Lanes *registers, uint64_t lane, unsigned size) {
    return !registers ? 0
                      : registers[0].lane[lane] | (size == 8 ? (uint64_t)registers[1].lane[lane] << 32 : 0);
}

// Other groups run on other threads, and the host may be looking too. Returns the old value.
static uint64_t update_atomically(void *place, const AccessRow *row, uint64_t data, uint64_t second) {
    if (row->size == 8) {
        _Atomic uint64_t *word = place;
        uint64_t old = *word;
        while (!atomic_compare_exchange_weak(word, &old, row->atomic(old, data, second))) {
        }
        return old;
    }
    _Atomic uint32_t *word = place;
    uint32_t old = *word;
    while (!atomic_compare_exchange_weak(word, &old, (uint32_t)row->atomic(old, data, second))) {
    }
    return old;
}

void transfer_atomic(Wave *wave, const Instruction *instruction, const Pointers *pointers, Lanes *result,
                     const Lanes *data, const Lanes *second) {
    const AccessRow *row = instruction->row;
    FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
        void *place = pointers->host[lane];
        if ((uintptr_t)place % row->size != 0) {
            wave_fail_lane(wave, instruction, (unsigned)lane, LAUNCH_MEMORY_FAULT,
                           "the address of an atomic is not aligned to its size");
            return;
        }
        uint64_t old = update_atomically(place, row, lane_value(data, lane, row->size),
                                         lane_value(second, lane, row->size));
        for (unsigned word = 0; result && word < row->size / 4; word++)
            result[word].lane[lane] = (uint32_t)(old >> 32 * word);
    }
}
