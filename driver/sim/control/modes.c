// The registers that hold a wave's modes, and the indexing of registers.
#include "sim/decode/bind.h"
#include "sim/group.h"

enum {
    REGISTER_MODE = 1,
    REGISTER_TRAP_STATUS = 3,
    REGISTER_HARDWARE_ID = 4,
    REGISTER_MEMORY_BASES = 15,
    REGISTER_XCC_ID = 20,
    REGISTER_FLAT_SCRATCH_LOW = 20, // on gfx10
    REGISTER_FLAT_SCRATCH_HIGH = 21,
    REGISTER_RDNA_HARDWARE_ID = 23,
    REGISTER_CYCLES = 29,
    REGISTER_CYCLES_HIGH = 30,
};

typedef struct {
    unsigned id, offset, width;
} RegisterField;

static RegisterField register_field(const Instruction *instruction) {
    uint32_t word = instruction->operation.word;
    return (RegisterField){word & 63, word >> 6 & 31, (word >> 11 & 31) + 1};
}

// gfx8 repeats a ds_gws instruction while this bit comes back set. It never does here, as a fault stops the
// kernel.
static bool is_memory_violation(const Wave *wave, RegisterField field) {
    return wave->generation < 12 && field.id == REGISTER_TRAP_STATUS && field.offset == 8 && field.width == 1;
}

// Those bits of `mode` that the processor has.
static uint32_t visible_modes(const Wave *wave) {
    uint32_t hidden = wave->generation >= 12 ? MODE_FIXED_IN_GFX12 | MODE_TRAPS : 0;
    hidden |= MODE_GENERATION | (wave->generation == 8 ? MODE_FP16_OVERFLOW : 0);
    return ~hidden & (wave->generation >= 10 ? MODE_INDEXES - 1 : UINT32_MAX);
}

EXECUTOR(get_register) {
    RegisterField field = register_field(instruction);
    uint32_t value = 0;
    switch (field.id) {
    case REGISTER_MODE: value = wave->mode & visible_modes(wave); break;
    case REGISTER_CYCLES: value = (uint32_t)sim_clock(); break;
    case REGISTER_CYCLES_HIGH: value = (uint32_t)(sim_clock() >> 32); break;
    case REGISTER_RDNA_HARDWARE_ID:
    case REGISTER_HARDWARE_ID: value = wave->number; break;
    case REGISTER_MEMORY_BASES: value = SIM_SHARED_APERTURE | SIM_PRIVATE_APERTURE >> 16; break;
    case REGISTER_XCC_ID: break;
    default:
        if (!is_memory_violation(wave, field))
            wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION,
                      "the simulator does not have this register");
    }
    wave_write_result(wave, instruction, unsigned_field(value, field.offset, field.width));
}

static uint32_t with_field(uint32_t word, uint32_t allowed, unsigned offset, unsigned width, uint64_t value) {
    uint64_t mask = low_bits(width) << offset & allowed;
    return (uint32_t)((word & ~mask) | (value << offset & mask));
}

static void set_mode_field(Wave *wave, unsigned offset, unsigned width, uint64_t value) {
    uint32_t old = wave->mode;
    wave->mode = with_field(old, visible_modes(wave), offset, width, value);
    if (wave->mode & MODE_INDEXES)
        wave_ready_all_vgprs(wave);
    if ((old ^ wave->mode) & (MODE_INDEXES | MODE_SKIPS))
        wave->state = WAVE_CHANGED_MODE;
}

static void set_mode_bit(Wave *wave, uint32_t bit, bool is_set) {
    set_mode_field(wave, (unsigned)__builtin_ctz(bit), 1, is_set);
}

// Each wave has scratch of its own, so where flat scratch starts does not matter.
EXECUTOR(set_register) {
    RegisterField field = register_field(instruction);
    uint64_t value = wave_read_source(wave, instruction, SLOT_A);
    if (field.id == REGISTER_MODE)
        set_mode_field(wave, field.offset, field.width, value);
    else if (field.id != REGISTER_FLAT_SCRATCH_LOW && field.id != REGISTER_FLAT_SCRATCH_HIGH &&
             (!is_memory_violation(wave, field) || value & 1))
        wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION, "the simulator cannot write this register");
    if (wave->mode & MODE_TRAPS)
        wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION,
                  "the simulator does not model the traps of MODE's DEBUG and EXCP_EN");
}

EXECUTOR(set_rounding) {
    set_mode_field(wave, MODE_ROUND_SHIFT, 4, instruction->operation.word);
}

EXECUTOR(set_denormals) {
    set_mode_field(wave, MODE_DENORMAL_SHIFT, 4, instruction->operation.word);
}

EXECUTOR(set_skipping) {
    uint64_t bit = wave_read_source(wave, instruction, SLOT_B) & 31;
    set_mode_bit(wave, MODE_SKIPS, wave_read_source(wave, instruction, SLOT_A) >> bit & 1);
}

// M0 holds an offset for vector registers, and then which operands take it.
enum { INDEX_BITS = 8, INDEXED_SHIFT = 12 };

EXECUTOR(set_index) {
    wave->s[SGPR_M0] =
        with_field(wave->s[SGPR_M0], UINT32_MAX, 0, INDEX_BITS, wave_read_source(wave, instruction, SLOT_A));
}

EXECUTOR(set_index_mode) {
    wave->s[SGPR_M0] =
        with_field(wave->s[SGPR_M0], UINT32_MAX, INDEXED_SHIFT, 4, instruction->operation.word);
}

EXECUTOR(index_on) {
    execute_set_index(wave, instruction);
    wave->s[SGPR_M0] =
        with_field(wave->s[SGPR_M0], UINT32_MAX, INDEXED_SHIFT, 4, instruction->operation.word >> 8);
    set_mode_bit(wave, MODE_INDEXES, true);
}

EXECUTOR(index_off) {
    set_mode_bit(wave, MODE_INDEXES, false);
}

// A source that is out of range reads v0, and a result that is makes the instruction do nothing.
void wave_run_indexed(Wave *wave, const Instruction *instruction) {
    if (instruction->instruction_class != CLASS_VECTOR_ALU) {
        instruction->run(wave, instruction);
        return;
    }
    Instruction indexed = *instruction;
    uint32_t m0 = wave->s[SGPR_M0];
    for (Slot slot = SLOT_RESULT; slot <= SLOT_C; slot++) {
        Operand *operand = &indexed.operation.operands[slot];
        bool goes_as_result =
            slot == SLOT_RESULT || (slot == SLOT_C && instruction->operation.flags & ACCUMULATES);
        if (operand->kind != OPERAND_VGPR || operand->index >= FIRST_AGPR ||
            !(m0 >> (INDEXED_SHIFT + (goes_as_result ? 3 : slot - SLOT_A)) & 1))
            continue;
        operand->index += (uint16_t)unsigned_field(m0, 0, INDEX_BITS);
        if (operand->index + operand->count > FIRST_AGPR && operand->is_written)
            return;
        operand->index = operand->index + operand->count > FIRST_AGPR ? 0 : operand->index;
    }
    indexed.run(wave, &indexed);
}

// As above, with s0. Only the plain registers can be reached.
static void move_scalar(Wave *wave, const Instruction *instruction, uint64_t result_offset,
                        uint64_t source_offset) {
    Operand result = instruction->operation.operands[SLOT_RESULT],
            source = instruction->operation.operands[SLOT_A];
    if (source_offset > 0)
        source.index = source.index + source_offset + source.count > FIRST_TTMP
                           ? 0
                           : (uint16_t)(source.index + source_offset);
    if (result_offset > 0 && result.index + result_offset + result.count > FIRST_TTMP)
        return;
    result.index += (uint16_t)result_offset;
    scalar_write(wave, &result, scalar_read(wave, &source));
}

EXECUTOR(move_scalar_from_relative) {
    move_scalar(wave, instruction, 0, wave->s[SGPR_M0]);
}

EXECUTOR(move_scalar_to_relative) {
    move_scalar(wave, instruction, wave->s[SGPR_M0], 0);
}

EXECUTOR(move_scalar_by_two_indexes) {
    move_scalar(wave, instruction, unsigned_field(wave->s[SGPR_M0], 16, 10),
                unsigned_field(wave->s[SGPR_M0], 0, 10));
}
