// ds_* instructions.
#include "sim/decode/bind.h"
#include "sim/memory/staged.h"
#include "sim/memory/transfer.h"

static bool perform(Access *access, uint64_t lanes, int32_t offset) {
    const Operation *operation = &access->instruction->operation;
    const Lanes *addresses = &access->wave->v[operation->operands[SLOT_ADDRESS].index];
    return access->instruction->reach->lds(access, lanes, addresses,
                                           (uint32_t)(operation->memory.offsets[0] + offset));
}

static void execute_single(Wave *wave, const Instruction *instruction) {
    Access access = access_of(wave, instruction);
    (void)perform(&access, wave_exec(wave), 0);
}

// The first access may replace the address, or the data of the second.
static void execute_pair(Wave *wave, const Instruction *instruction) {
    const Operation *operation = &instruction->operation;
    Access access = access_of(wave, instruction);
    uint16_t words = (uint16_t)(access.size / 4), second = access.second;
    const Lanes *addresses = &wave->v[operation->operands[SLOT_ADDRESS].index];
    Lanes kept;
    if ((unsigned)(operation->operands[SLOT_ADDRESS].index - access.result) < words) {
        kept = *addresses;
        addresses = &kept;
    }
    for (unsigned word = 0; access.kind == ACCESS_ATOMIC && word < words; word++)
        wave->v[STAGED_OPERAND + word] = wave->v[second + word];
    if (!instruction->reach->lds(&access, wave_exec(wave), addresses, (uint32_t)operation->memory.offsets[0]))
        return;
    if (access.result != NO_REGISTER)
        access.result += words;
    access.data = access.kind == ACCESS_ATOMIC ? STAGED_OPERAND : second;
    (void)instruction->reach->lds(&access, wave_exec(wave), addresses,
                                  (uint32_t)operation->memory.offsets[1]);
}

// Most of a tiled kernel's accesses are loads of words by all lanes, which nothing watches. This checks the
// range once for both addresses, and leaves all else to the executors above.
INLINE void load_directly(Wave *wave, const Instruction *instruction, unsigned count, unsigned words,
                          unsigned blocks) {
    const Operation *operation = &instruction->operation;
    const Lanes *addresses = &wave->v[operation->operands[SLOT_ADDRESS].index];
    Lanes *to = &wave->v[operation->operands[SLOT_RESULT].index], kept;
    const int32_t *offsets = operation->memory.offsets;
    uint32_t last = wave->lds_size - 4 * words - (uint32_t)GREATER(offsets[0], offsets[count - 1]);
    Block outside = (Block){0} + last;
    FOR_BLOCKS(i, blocks)
        outside |= addresses->block[i] | (last - addresses->block[i]);
    if (wave_exec(wave) != wave->all_lanes || instruction->watch || block_has_sign(outside)) {
        (count == 2 ? execute_pair : execute_single)(wave, instruction);
        return;
    }
    if ((size_t)(addresses - to) < (size_t)count * words) {
        lanes_write(&kept, addresses, low_bits(blocks * BLOCK_LANES), blocks);
        addresses = &kept;
    }
    const uint8_t *places[] = {wave->lds + offsets[0], wave->lds + offsets[count - 1]};
    load_whole_wave(to, places, count, addresses, words, blocks);
}

#define DIRECT_LOAD(count, words)                                                                            \
    INLINE void load_##count##x##words(Wave *wave, const Instruction *instruction, unsigned blocks) {        \
        load_directly(wave, instruction, count, words, blocks);                                              \
    }                                                                                                        \
    DEFINE_EXECUTORS(load_##count##x##words)

DIRECT_LOAD(1, 1);
DIRECT_LOAD(1, 2);
DIRECT_LOAD(1, 4);
DIRECT_LOAD(2, 1);
DIRECT_LOAD(2, 2);

// NULL when there is none. On gfx8, M0 limits the range too.
static Execute *direct_load_for(const Operation *operation, const DecodeSetting *setting) {
    static Execute *const *const loads[2][sizeof(Quad) + 1] = {
        {[4] = load_1x1_for, [8] = load_1x2_for, [16] = load_1x4_for},
        {[4] = load_2x1_for, [8] = load_2x2_for}};
    if (operation_access(operation) != ACCESS_LOAD || operation->flags & ADDS_LANE || is_staged(operation) ||
        setting->machine->generation == 8)
        return NULL;
    Execute *const *variants = loads[!!(operation->flags & TWO_ADDRESSES)][operation->opcode->access.size];
    return variants ? variants[variant_for(setting)] : NULL;
}

static uint32_t address_in_m0(const Wave *wave, const Instruction *instruction, uint32_t mask) {
    return (wave->s[SGPR_M0] & mask) + (uint32_t)instruction->operation.memory.offsets[0];
}

static void execute_by_lane(Wave *wave, const Instruction *instruction) {
    Access access = access_of(wave, instruction);
    (void)instruction->reach->lds(&access, wave_exec(wave), &four_bytes_a_lane,
                                  address_in_m0(wave, instruction, 0xffff));
}

// The first lane adds or subtracts the number of active ones, and all get the old value.
static void execute_counting(Wave *wave, const Instruction *instruction) {
    Access access = access_of(wave, instruction);
    uint64_t exec = wave_exec(wave);
    if (exec == 0)
        return;
    Lanes *result = &wave->v[access.result];
    int first = __builtin_ctzll(exec);
    access.data = STAGED_OPERAND;
    wave->v[STAGED_OPERAND].lane[first] = count_ones(exec);
    if (instruction->reach->lds(&access, 1ULL << first, &zero_lanes,
                                address_in_m0(wave, instruction, UINT32_MAX)))
        FOR_ACTIVE_LANES(lane, exec)
            result->lane[lane] = result->lane[first];
}

// The operand lies a signed number of words away: the instruction's offset, or with its top bit the top of
// the address.
static void execute_with_source_in_lds(Wave *wave, const Instruction *instruction) {
    uint32_t offset = (uint32_t)instruction->operation.memory.offsets[0];
    Lanes own, other;
    FOR_LANES(lane) {
        uint32_t address = wave->v[instruction->operation.operands[SLOT_ADDRESS].index].lane[lane];
        own.lane[lane] = offset >> 15 ? address & 0x1ffff : address;
        other.lane[lane] =
            own.lane[lane] + 4 * (uint32_t)sign_extend(offset >> 15 ? address >> 17 : offset, 15);
    }
    Access update = access_of(wave, instruction), load = update;
    load.kind = ACCESS_LOAD;
    load.result = update.data = STAGED_DATA;
    (void)(instruction->reach->lds(&load, wave_exec(wave), &other, 0) &&
           instruction->reach->lds(&update, wave_exec(wave), &own, 0));
}

// It drops the bits of its address that are too high, or not aligned.
static void execute_marked_exchange(Wave *wave, const Instruction *instruction) {
    const Operation *operation = &instruction->operation;
    Access access = access_of(wave, instruction);
    Lanes addresses = wave->v[operation->operands[SLOT_ADDRESS].index];
    FOR_LANES(lane)
        addresses.lane[lane] = (addresses.lane[lane] + (uint32_t)operation->memory.offsets[0]) & 0xfff8;
    (void)instruction->reach->lds(&access, wave_exec(wave), &addresses, 0);
}

static void execute_transposing(Wave *wave, const Instruction *instruction) {
    staged_execute(wave, instruction, perform);
}

Execute *lds_bind(Instruction *instruction, const DecodeSetting *setting) {
    uint64_t flags = instruction->operation.flags;
    instruction->reach = reach_for(setting);
    if (instruction->operation.opcode->access.update == UPDATE_CONDXCHG)
        return execute_marked_exchange;
    Execute *direct = direct_load_for(&instruction->operation, setting);
    return direct                               ? direct
           : flags & TWO_ADDRESSES              ? execute_pair
           : flags & ADDS_LANE                  ? execute_by_lane
           : flags & COUNTS_LANES               ? execute_counting
           : flags & LDS_DATA                   ? execute_with_source_in_lds
           : is_staged(&instruction->operation) ? execute_transposing
                                                : execute_single;
}
