// ds_* instructions.
#include "sim/decode/bind.h"
#include "sim/memory/staged.h"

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

static void execute_transposing(Wave *wave, const Instruction *instruction) {
    staged_execute(wave, instruction, perform);
}

Execute *lds_bind(Instruction *instruction, const DecodeSetting *setting) {
    uint64_t flags = instruction->operation.flags;
    instruction->reach = reach_for(setting);
    return flags & TWO_ADDRESSES                ? execute_pair
           : flags & ADDS_LANE                  ? execute_by_lane
           : flags & COUNTS_LANES               ? execute_counting
           : flags & LDS_DATA                   ? execute_with_source_in_lds
           : is_staged(&instruction->operation) ? execute_transposing
                                                : execute_single;
}
