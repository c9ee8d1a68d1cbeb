// Moving values between lanes and registers: DPP's patterns, and the opcodes that do nothing else.

#include "base/text.h"
#include "sim/decode/bind.h"
#include "sim/wave.h"

enum { ROW = 16, OUTSIDE = -1 };

// Each gives the lane that `lane` reads.
typedef int Pattern(int lane, int amount);

static int in_row(int lane, int position) {
    return position >= 0 && position < ROW ? lane / ROW * ROW + position : OUTSIDE;
}

static int in_wave(int lane) {
    return lane >= 0 && lane < LANES ? lane : OUTSIDE;
}

// clang-format off
#define PATTERNS(X) \
    X(quad_perm,       (lane & ~3) + (amount >> 2 * (lane & 3) & 3)) \
    X(row_shl,         in_row(lane, lane % ROW + amount)) \
    X(row_shr,         in_row(lane, lane % ROW - amount)) \
    X(row_ror,         in_row(lane, (lane - amount) & (ROW - 1))) \
    X(row_mirror,      lane ^ (ROW - 1)) \
    X(row_half_mirror, lane ^ (ROW / 2 - 1)) \
    X(row_newbcast,    in_row(lane, amount)) \
    X(row_share,       in_row(lane, amount)) \
    X(row_xmask,       lane ^ (amount & (ROW - 1))) \
    X(dpp8,            (lane & ~7) + (amount >> 3 * (lane & 7) & 7)) \
    X(row_bcast,       in_wave((lane & ~amount) - 1)) \
    X(wave_shl,        in_wave(lane + 1)) \
    X(wave_shr,        in_wave(lane - 1)) \
    X(wave_rol,        (lane + 1) & (LANES - 1)) \
    X(wave_ror,        (lane - 1) & (LANES - 1))

#define DEFINE(name, source) static int name(int lane, int amount) { (void)amount; return source; }
#define PATTERN_ROW(name, source) {#name, name},

PATTERNS(DEFINE)
static const struct { const char *name; Pattern *source; } patterns[] = {PATTERNS(PATTERN_ROW)};
// clang-format on

const LaneShuffle *binding_take_shuffle(Binding *binding) {
    size_t index = 0;
    int64_t amount = 0;
    while (index < COUNT_OF(patterns) && !syntax_take(&amount, &binding->syntax, patterns[index].name))
        index++;
    LaneShuffle *shuffle =
        index < COUNT_OF(patterns) ? arena_alloc(binding->arena, 1, sizeof *shuffle) : NULL;
    if (!shuffle)
        return NULL;
    int64_t rows = syntax_take_or(&binding->syntax, "row_mask", 15);
    int64_t banks = syntax_take_or(&binding->syntax, "bank_mask", 15);
    // LLVM has printed both bound_ctrl:0 and bound_ctrl:1 for the same bit.
    shuffle->reads_zero = syntax_take(NULL, &binding->syntax, "bound_ctrl") || patterns[index].source == dpp8;
    shuffle->reads_inactive = syntax_take_or(&binding->syntax, "fi", 0);
    for (int lane = 0; lane < LANES; lane++) {
        shuffle->source[lane] = (int8_t)patterns[index].source(lane, (int)(amount & 0xffffff));
        shuffle->enabled |= (uint64_t)(rows >> lane / ROW & banks >> lane % ROW / 4 & 1) << lane;
    }
    return shuffle;
}

static void read_lane(Wave *wave, const Instruction *instruction) {
    const Operand *operands = instruction->operands;
    Lanes spare;
    scalar_write(
        wave, &operands[0],
        lanes_read(&spare, wave, &operands[1], 0)->lane[scalar_read(wave, &operands[2]) % wave->lanes]);
}

static void read_first_lane(Wave *wave, const Instruction *instruction) {
    uint64_t exec = wave_exec(wave);
    Lanes spare;
    const Lanes *source = lanes_read(&spare, wave, &instruction->operands[1], 0);
    scalar_write(wave, &instruction->operands[0], source->lane[exec ? __builtin_ctzll(exec) : 0]);
}

static void write_lane(Wave *wave, const Instruction *instruction) {
    const Operand *operands = instruction->operands;
    wave->v[operands[0].index].lane[scalar_read(wave, &operands[2]) % wave->lanes] =
        (uint32_t)scalar_read(wave, &operands[1]);
}

static void swap(Wave *wave, const Instruction *instruction) {
    Lanes *a = &wave->v[instruction->operands[0].index];
    Lanes *b = &wave->v[instruction->operands[1].index];
    Lanes old_a = *a;
    Lanes old_b = *b;
    lanes_write(a, &old_b, wave_exec(wave));
    lanes_write(b, &old_a, wave_exec(wave));
}

// The first register's odd runs of `length` lanes change places with the second's even ones.
static void swap_runs(Wave *wave, const Instruction *instruction, unsigned length) {
    Lanes *a = &wave->v[instruction->operands[0].index];
    Lanes *b = &wave->v[instruction->operands[1].index];
    Lanes old_a = *a;
    Lanes old_b = *b;
    FOR_ACTIVE_LANES(lane, wave_exec(wave))
        (lane & length ? a : b)->lane[lane] = (lane & length ? &old_b : &old_a)->lane[lane ^ length];
}

static void swap_runs_of_16(Wave *wave, const Instruction *instruction) {
    swap_runs(wave, instruction, 16);
}

static void swap_runs_of_32(Wave *wave, const Instruction *instruction) {
    swap_runs(wave, instruction, 32);
}

static void swap_16_bits(Wave *wave, const Instruction *instruction) {
    const Operand *operands = instruction->operands;
    unsigned a_shift = operands[0].part == PART_WORD_1 ? 16 : 0;
    unsigned b_shift = operands[1].part == PART_WORD_1 ? 16 : 0;
    FOR_LANES(lane) {
        uint32_t *a = &wave->v[operands[0].index].lane[lane];
        uint32_t *b = &wave->v[operands[1].index].lane[lane];
        uint32_t difference = wave_exec(wave) >> lane & 1 ? (*a >> a_shift ^ *b >> b_shift) & 0xffff : 0;
        *a ^= difference << a_shift;
        *b ^= difference << b_shift;
    }
}

// Each half of the result comes from its own source, whose word op_sel picks.
static void move_pair(Wave *wave, const Instruction *instruction) {
    Lanes halves[2];
    for (unsigned i = 0; i < 2; i++) {
        Lanes spare;
        halves[i] =
            *lanes_read(&spare, wave, &instruction->operands[1 + i], instruction->valu.select_low >> i & 1);
    }
    for (unsigned i = 0; i < 2; i++)
        lanes_write(&wave->v[instruction->operands[0].index + i], &halves[i], wave_exec(wave));
}

static void move_relative(Wave *wave, const Instruction *instruction, bool moves_result, bool moves_source) {
    Operand source = instruction->operands[1];
    if (moves_source)
        source.index = (uint16_t)((source.index + wave->s[SGPR_M0]) % FIRST_AGPR);
    Lanes spare;
    Lanes value = *lanes_read(&spare, wave, &source, 0);
    lanes_write(
        &wave->v[(instruction->operands[0].index + (moves_result ? wave->s[SGPR_M0] : 0)) % FIRST_AGPR],
        &value, wave_exec(wave));
}

static void move_from_relative(Wave *wave, const Instruction *instruction) {
    move_relative(wave, instruction, false, true);
}

static void move_to_relative(Wave *wave, const Instruction *instruction) {
    move_relative(wave, instruction, true, false);
}

static void move_both_relative(Wave *wave, const Instruction *instruction) {
    move_relative(wave, instruction, true, true);
}

// Each lane picks a lane of its own row, or with `crosses` of the row beside it. The picks are four bits each
// in two scalars, or lie in a vector register. op_sel holds DPP's fi and bound_ctrl.
static void permute_rows(Wave *wave, const Instruction *instruction, bool crosses) {
    const Operand *operands = instruction->operands;
    uint64_t picks = (uint32_t)scalar_read(wave, &operands[2]) | scalar_read(wave, &operands[3]) << 32;
    uint64_t readable = instruction->valu.select_low & 1 ? UINT64_MAX : wave_exec(wave);
    uint64_t written = wave_exec(wave);
    Lanes result;
    FOR_LANES(lane) {
        uint64_t pick = operands[2].kind == OPERAND_VGPR ? wave->v[operands[2].index].lane[lane]
                                                         : picks >> 4 * (lane % ROW);
        unsigned source = (lane / ROW ^ crosses) * ROW + pick % ROW;
        bool valid = readable >> source & 1;
        result.lane[lane] = valid ? wave->v[operands[1].index].lane[source] : 0;
        if (!valid && !(instruction->valu.select_low & 2))
            written &= ~(1ULL << lane);
    }
    lanes_write(&wave->v[operands[0].index], &result, written);
}

static void permute_in_rows(Wave *wave, const Instruction *instruction) {
    permute_rows(wave, instruction, false);
}

static void permute_across_rows(Wave *wave, const Instruction *instruction) {
    permute_rows(wave, instruction, true);
}

// It does nothing in wave32.
static void swap_halves(Wave *wave, const Instruction *instruction) {
    Lanes result;
    FOR_LANES(lane)
        result.lane[lane] = wave->v[instruction->operands[1].index].lane[lane ^ 32];
    if (wave->lanes == LANES)
        lanes_write(&wave->v[instruction->operands[0].index], &result, wave_exec(wave));
}

// The LDS hardware moves these, without using LDS. An inactive lane supplies 0.
static uint32_t value_of_lane(const Wave *wave, const Operand *operand, unsigned lane) {
    return wave_exec(wave) >> lane & 1 ? wave->v[operand->index].lane[lane] : 0;
}

static unsigned addressed_lane(const Wave *wave, const Instruction *instruction, uint64_t lane) {
    unsigned reach = instruction->memory.lanes_reached;
    uint32_t address = wave->v[instruction->operands[1].index].lane[lane] + (instruction->word & 0xffff);
    return (unsigned)lane / reach * reach + address / 4 % reach;
}

static void permute_backward(Wave *wave, const Instruction *instruction) {
    Lanes result;
    FOR_LANES(lane)
        result.lane[lane] =
            value_of_lane(wave, &instruction->operands[2], addressed_lane(wave, instruction, lane));
    lanes_write(&wave->v[instruction->operands[0].index], &result, wave_exec(wave));
}

static void permute_forward(Wave *wave, const Instruction *instruction) {
    Lanes result = {{0}};
    FOR_ACTIVE_LANES(lane, wave_exec(wave))
        result.lane[addressed_lane(wave, instruction, lane)] =
            wave->v[instruction->operands[2].index].lane[lane];
    lanes_write(&wave->v[instruction->operands[0].index], &result, wave_exec(wave));
}

static void swizzle(Wave *wave, const Instruction *instruction) {
    enum { QUAD_MODE = 0x8000, FIRST_OTHER_MODE = 0xc000 };
    unsigned pattern = instruction->word & 0xffff;
    if (pattern >= FIRST_OTHER_MODE) {
        wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION,
                  "the simulator does not know this swizzle mode");
        return;
    }
    Lanes result;
    FOR_LANES(lane) {
        unsigned by_masks = (lane & 32) | ((((lane & pattern) | pattern >> 5) ^ pattern >> 10) & 31);
        unsigned source = pattern & QUAD_MODE ? (unsigned)quad_perm((int)lane, (int)pattern) : by_masks;
        result.lane[lane] = value_of_lane(wave, &instruction->operands[1], source);
    }
    lanes_write(&wave->v[instruction->operands[0].index], &result, wave_exec(wave));
}

typedef struct {
    const char *name;
    Execute *execute;
    unsigned operand_count;
} CrossLaneRow;

static const CrossLaneRow rows[] = {
    {"v_readlane_b32", read_lane, 3},
    {"v_readfirstlane_b32", read_first_lane, 2},
    {"v_writelane_b32", write_lane, 3},
    {"v_swap_b32", swap, 2},
    {"v_swap_b16", swap_16_bits, 2},
    {"v_pk_mov_b32", move_pair, 3},
    {"v_movrels_b32", move_from_relative, 2},
    {"v_movreld_b32", move_to_relative, 2},
    {"v_movrelsd_b32", move_both_relative, 2},
    {"ds_bpermute_b32", permute_backward, 3},
    {"ds_permute_b32", permute_forward, 3},
    {"ds_swizzle_b32", swizzle, 2},
    {"v_permlane16_swap_b32", swap_runs_of_16, 2},
    {"v_permlane32_swap_b32", swap_runs_of_32, 2},
    {"v_permlane64_b32", swap_halves, 2},
    {"v_permlane16_b32", permute_in_rows, 4},
    {"v_permlanex16_b32", permute_across_rows, 4},
    {"v_permlane16_var_b32", permute_in_rows, 3},
    {"v_permlanex16_var_b32", permute_across_rows, 3},
};

bool cross_lane_bind(Binding *binding) {
    const CrossLaneRow *row = FIND_ROW(rows, binding->syntax.name);
    if (!row || binding->syntax.operand_count != row->operand_count)
        return false;
    binding_take_operands(binding);
    syntax_take(NULL, &binding->syntax, "offset");
    if (text_ends_with(row->name, "_swap_b32")) { // an inactive lane is always read
        syntax_take(NULL, &binding->syntax, "fi");
        syntax_take(NULL, &binding->syntax, "bound_ctrl");
    }
    // On gfx10 and gfx11, each half of a wave64 permutes by itself.
    bool by_halves = binding->machine->generation == 10 || binding->machine->generation == 11;
    if (text_starts_with(row->name, "ds_"))
        binding->instruction->memory.lanes_reached = (uint8_t)(by_halves ? 32 : binding->lanes);
    if (row->execute == move_pair || text_starts_with(row->name, "v_permlane")) {
        binding->instruction->valu.select_low = (uint8_t)syntax_take_or(&binding->syntax, "op_sel", 0);
        syntax_take(NULL, &binding->syntax, "op_sel_hi"); // it has no effect here
    }
    binding->instruction->execute = row->execute;
    binding->instruction->instruction_class =
        text_starts_with(row->name, "ds_") ? CLASS_LDS : CLASS_VECTOR_ALU;
    return true;
}
