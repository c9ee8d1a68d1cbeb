// flat_*, global_* and scratch_* instructions. A lane's address is the sum of whichever parts the instruction
// has.
#include "sim/decode/bind.h"
#include "sim/memory/staged.h"

typedef struct {
    const Lanes *low, *high;
    uint64_t addend;
} Addresses;

INLINE Addresses addresses_of(const Access *access, int32_t offset) {
    const Operation *operation = &access->instruction->operation;
    const Operand *own = &operation->operands[SLOT_ADDRESS];
    const Lanes *named = &access->wave->v[own->index];
    return (Addresses){own->count > 0                 ? named
                       : operation->flags & ADDS_LANE ? &four_bytes_a_lane
                                                      : &zero_lanes,
                       own->count > 1 ? named + 1 : &zero_lanes,
                       scalar_read(access->wave, &operation->operands[SLOT_BASE]) +
                           (uint64_t)(operation->memory.offsets[0] + offset)};
}

static bool perform_global(Access *access, uint64_t lanes, int32_t offset) {
    Addresses at = addresses_of(access, offset);
    return access->instruction->reach->global(access, lanes, at.low, at.high, at.addend);
}

static bool perform_scratch(Access *access, uint64_t lanes, int32_t offset) {
    Addresses at = addresses_of(access, offset);
    return access->instruction->reach->scratch(access, lanes, at.low, (uint32_t)at.addend);
}

// The register alone picks the aperture, before the instruction's offset is added.
static bool perform_flat(Access *access, uint64_t lanes, int32_t offset) {
    Addresses at = addresses_of(access, offset);
    const Reach *reach = access->instruction->reach;
    uint64_t in_lds = 0, in_scratch = 0;
    uint32_t any = 0;
    for (unsigned lane = 0; lane < access->wave->lanes; lane++)
        any |= at.high->lane[lane];
    FOR_ACTIVE_LANES(lane, any & (SIM_SHARED_APERTURE | SIM_PRIVATE_APERTURE) ? lanes : 0) {
        in_lds |= (uint64_t)(at.high->lane[lane] == SIM_SHARED_APERTURE) << lane;
        in_scratch |= (uint64_t)(at.high->lane[lane] == SIM_PRIVATE_APERTURE) << lane;
    }
    return (!in_lds || reach->lds(access, in_lds, at.low, (uint32_t)at.addend)) &&
           (!in_scratch || reach->scratch(access, in_scratch, at.low, (uint32_t)at.addend)) &&
           reach->global(access, lanes & ~(in_lds | in_scratch), at.low, at.high, at.addend);
}

INLINE void execute(Wave *wave, const Instruction *instruction, Perform *perform) {
    if (is_staged(&instruction->operation)) {
        staged_execute(wave, instruction, perform);
        return;
    }
    Access access = access_of(wave, instruction);
    (void)perform(&access, wave_exec(wave), 0);
}

static void execute_flat(Wave *wave, const Instruction *instruction) {
    execute(wave, instruction, perform_flat);
}

static void execute_global(Wave *wave, const Instruction *instruction) {
    execute(wave, instruction, perform_global);
}

static void execute_scratch(Wave *wave, const Instruction *instruction) {
    execute(wave, instruction, perform_scratch);
}

Execute *flat_bind(Instruction *instruction, const DecodeSetting *setting) {
    Family family = instruction->operation.opcode->family;
    instruction->reach = reach_for(setting);
    return family == FAMILY_FLAT ? execute_flat : family == FAMILY_GLOBAL ? execute_global : execute_scratch;
}
