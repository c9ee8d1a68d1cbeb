// The executors of isa/rows/lanes.def.
#include "sim/alu/integer_bytes.h"
#include "sim/decode/bind.h"

enum { ROW_LANES = 16 };

static Lanes *register_in(Wave *wave, const Instruction *instruction, Slot slot) {
    return &wave->v[instruction->operation.operands[slot].index];
}

static Lanes source_in(const Wave *wave, const Instruction *instruction, Slot slot, unsigned word) {
    Lanes spare;
    return *lanes_read(&spare, wave, &instruction->operation.operands[slot], word, MOST_BLOCKS);
}

static void write_active(Wave *wave, Lanes *to, const Lanes *from) {
    lanes_write(to, from, wave_exec(wave), MOST_BLOCKS);
}

static void read_one_lane(Wave *wave, const Instruction *instruction, uint64_t lane) {
    const Operand *source = &instruction->operation.operands[SLOT_A];
    wave_write_result(wave, instruction,
                      source->kind == OPERAND_VGPR ? wave->v[source->index].lane[lane]
                                                   : scalar_read(wave, source));
}

EXECUTOR(read_lane) {
    read_one_lane(wave, instruction, wave_read_source(wave, instruction, SLOT_B) & (wave->lanes - 1));
}

EXECUTOR(read_first_lane) {
    read_one_lane(wave, instruction, wave_item(wave, LANES) & (wave->lanes - 1));
}

EXECUTOR(write_lane) {
    register_in(wave, instruction, SLOT_RESULT)
        ->lane[wave_read_source(wave, instruction, SLOT_B) & (wave->lanes - 1)] =
        (uint32_t)wave_read_source(wave, instruction, SLOT_A);
}

static void swap_registers(Wave *wave, Lanes *a, Lanes *b) {
    Lanes old_a = *a, old_b = *b;
    write_active(wave, a, &old_b);
    write_active(wave, b, &old_a);
}

EXECUTOR(swap) {
    swap_registers(wave, register_in(wave, instruction, SLOT_RESULT), register_in(wave, instruction, SLOT_A));
}

// The first register's odd runs of `length` lanes change places with the second's even ones.
static void swap_runs(Wave *wave, const Instruction *instruction, unsigned length) {
    Lanes *a = register_in(wave, instruction, SLOT_RESULT), *b = register_in(wave, instruction, SLOT_A);
    Lanes old_a = *a, old_b = *b;
    FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
        if (instruction->operation.alu.control && !(wave_exec(wave) >> (lane ^ length) & 1)) {
            wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION,
                      "the simulator does not model this instruction's bound_ctrl for an inactive lane");
            return;
        }
        (lane & length ? a : b)->lane[lane] = (lane & length ? &old_b : &old_a)->lane[lane ^ length];
    }
}

EXECUTOR(swap_runs_of_16) {
    swap_runs(wave, instruction, 16);
}

EXECUTOR(swap_runs_of_32) {
    swap_runs(wave, instruction, 32);
}

EXECUTOR(swap_16_bits) {
    const Operand *operands = instruction->operation.operands;
    unsigned a_shift = operands[SLOT_RESULT].part == PART_WORD_1 ? 16 : 0,
             b_shift = operands[SLOT_A].part == PART_WORD_1 ? 16 : 0;
    FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
        uint32_t *a = &register_in(wave, instruction, SLOT_RESULT)->lane[lane];
        uint32_t *b = &register_in(wave, instruction, SLOT_A)->lane[lane];
        uint32_t difference = (*a >> a_shift ^ *b >> b_shift) & 0xffff;
        *a ^= difference << a_shift;
        *b ^= difference << b_shift;
    }
}

// Each half of the result comes from its own source, whose word op_sel picks.
EXECUTOR(move_pair) {
    unsigned op_sel = instruction->operation.alu.control;
    const Lanes halves[] = {source_in(wave, instruction, SLOT_A, op_sel & 1),
                            source_in(wave, instruction, SLOT_B, op_sel >> 1 & 1)};
    for (unsigned i = 0; i < 2; i++)
        write_active(wave, register_in(wave, instruction, SLOT_RESULT) + i, &halves[i]);
}

// NULL when it is out of range.
static Lanes *register_past(Wave *wave, const Instruction *instruction, Slot slot, uint64_t offset) {
    uint64_t index = instruction->operation.operands[slot].index + offset;
    return index < FIRST_AGPR ? &wave->v[index] : NULL;
}

// A source that is out of range reads v0.
static void move_relative(Wave *wave, const Instruction *instruction, uint64_t result_offset,
                          uint64_t source_offset) {
    const Lanes *from = register_past(wave, instruction, SLOT_A, source_offset);
    Lanes value = source_offset == 0 ? source_in(wave, instruction, SLOT_A, 0) : from ? *from : wave->v[0];
    Lanes *to = register_past(wave, instruction, SLOT_RESULT, result_offset);
    if (to)
        write_active(wave, to, &value);
}

EXECUTOR(move_from_relative) {
    move_relative(wave, instruction, 0, wave->s[SGPR_M0]);
}

EXECUTOR(move_to_relative) {
    move_relative(wave, instruction, wave->s[SGPR_M0], 0);
}

EXECUTOR(move_both_relative) {
    move_relative(wave, instruction, wave->s[SGPR_M0], wave->s[SGPR_M0]);
}

static uint64_t own_index(const Wave *wave, Slot slot) {
    return unsigned_field(wave->s[SGPR_M0], slot == SLOT_RESULT ? 16 : 0, 10);
}

EXECUTOR(move_by_two_indexes) {
    move_relative(wave, instruction, own_index(wave, SLOT_RESULT), own_index(wave, SLOT_A));
}

EXECUTOR(swap_by_two_indexes) {
    Lanes *a = register_past(wave, instruction, SLOT_RESULT, own_index(wave, SLOT_RESULT));
    Lanes *b = register_past(wave, instruction, SLOT_A, own_index(wave, SLOT_A));
    if (a && b)
        swap_registers(wave, a, b);
}

// Each lane picks a lane of its own row, or with `crosses` of the row beside it. The picks are four bits each
// in two scalars, or lie in a vector register. op_sel holds DPP's fi and bound_ctrl.
static void permute_rows(Wave *wave, const Instruction *instruction, bool crosses) {
    unsigned op_sel = instruction->operation.alu.control;
    bool has_own_picks = instruction->operation.operands[SLOT_B].kind == OPERAND_VGPR;
    uint64_t picks = (uint32_t)wave_read_source(wave, instruction, SLOT_B) |
                     wave_read_source(wave, instruction, SLOT_C) << 32;
    uint64_t readable = op_sel & 1 ? UINT64_MAX : wave_exec(wave);
    Lanes values = source_in(wave, instruction, SLOT_A, 0);
    FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
        uint64_t pick = has_own_picks ? register_in(wave, instruction, SLOT_B)->lane[lane]
                                      : picks >> 4 * (lane % ROW_LANES);
        uint64_t source = (lane / ROW_LANES ^ crosses) * ROW_LANES + pick % ROW_LANES;
        if (readable >> source & 1 || op_sel & 2)
            register_in(wave, instruction, SLOT_RESULT)->lane[lane] =
                readable >> source & 1 ? values.lane[source] : 0;
    }
}

EXECUTOR(permute_in_rows) {
    permute_rows(wave, instruction, false);
}

EXECUTOR(permute_across_rows) {
    permute_rows(wave, instruction, true);
}

// It does nothing in wave32.
EXECUTOR(swap_halves) {
    Lanes values = source_in(wave, instruction, SLOT_A, 0);
    FOR_ACTIVE_LANES(lane, wave->lanes == LANES ? wave_exec(wave) : 0)
        register_in(wave, instruction, SLOT_RESULT)->lane[lane] = values.lane[lane ^ 32];
}

// The LDS hardware does the next ones, without using LDS. On gfx10 and gfx11, each half of a wave64 permutes
// by itself.
static unsigned addressed_lane(Wave *wave, const Instruction *instruction, uint64_t lane) {
    unsigned reach = wave->generation == 10 || wave->generation == 11 ? 31 : wave->lanes - 1;
    uint32_t address =
        register_in(wave, instruction, SLOT_ADDRESS)->lane[lane] + (instruction->operation.word & 0xffff);
    return ((unsigned)lane & ~reach) | (address / 4 & reach);
}

// A lane that is not `readable` supplies 0.
static void permute_backward(Wave *wave, const Instruction *instruction, uint64_t readable) {
    Lanes values = source_in(wave, instruction, SLOT_DATA, 0);
    FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
        unsigned source = addressed_lane(wave, instruction, lane);
        register_in(wave, instruction, SLOT_RESULT)->lane[lane] =
            readable >> source & 1 ? values.lane[source] : 0;
    }
}

EXECUTOR(permute_backward) {
    permute_backward(wave, instruction, wave_exec(wave));
}

EXECUTOR(permute_backward_from_any) {
    permute_backward(wave, instruction, UINT64_MAX);
}

EXECUTOR(permute_forward) {
    Lanes result = {{0}};
    FOR_ACTIVE_LANES(lane, wave_exec(wave))
        result.lane[addressed_lane(wave, instruction, lane)] =
            register_in(wave, instruction, SLOT_DATA)->lane[lane];
    write_active(wave, register_in(wave, instruction, SLOT_RESULT), &result);
}

// Within 32 lanes.
static unsigned swizzled_lane(unsigned lane, unsigned pattern) {
    enum { QUADS = 0x8000, ROTATION = 0xc000, FFT = 0xe000, TO_THE_RIGHT = 1 << 10 };
    unsigned mask = pattern & 31, amount = pattern >> 5 & 31;
    if (pattern >= FFT)
        return (unsigned)(reverse_bits(lane) >> (64 - 5)) >> count_ones(mask) | (lane & mask);
    if (pattern >= ROTATION)
        return ((lane & mask) | ((pattern & TO_THE_RIGHT ? lane - amount : lane + amount) & ~mask)) & 31;
    if (pattern >= QUADS)
        return (lane & ~3U) | (pattern >> 2 * (lane & 3) & 3);
    return ((lane & mask) | amount) ^ (pattern >> 10 & 31);
}

EXECUTOR(swizzle) {
    Lanes values = source_in(wave, instruction, SLOT_DATA, 0);
    FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
        uint64_t source = (lane & 32) | swizzled_lane(lane & 31, instruction->operation.word & 0xffff);
        register_in(wave, instruction, SLOT_RESULT)->lane[lane] =
            wave_exec(wave) >> source & 1 ? values.lane[source] : 0;
    }
}

EXECUTOR(add_four_differences) {
    Lanes low = source_in(wave, instruction, SLOT_A, 0), high = source_in(wave, instruction, SLOT_A, 1);
    Lanes pattern = source_in(wave, instruction, SLOT_B, 0), sums[4];
    for (unsigned i = 0; i < COUNT_OF(sums); i++) {
        sums[i] = source_in(wave, instruction, SLOT_C, i);
        FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
            uint64_t bytes = low.lane[lane] | (uint64_t)high.lane[lane] << 32;
            uint64_t sum = (uint64_t)sums[i].lane[lane] +
                           sum_of_differences((uint32_t)(bytes >> 8 * i), pattern.lane[lane], 8, true);
            sums[i].lane[lane] = (uint32_t)(instruction->operation.alu.clamp ? LESSER(sum, UINT32_MAX) : sum);
        }
    }
    for (unsigned i = 0; i < COUNT_OF(sums); i++)
        write_active(wave, register_in(wave, instruction, SLOT_RESULT) + i, &sums[i]);
}
