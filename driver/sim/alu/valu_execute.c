// What every vector ALU opcode shares: reading its sources, applying the modes, and writing its result.

#include "sim/alu/valu.h"

#include <fenv.h>

// Room for the values of one instruction that are not registers.
typedef struct {
    Lanes sources[3][2];
    Lanes result[2];
    Lanes flags;
} Spare;

static const struct {
    unsigned shift, width;
} parts[] = {
    [PART_DWORD] = {0, 32},  [PART_BYTE_0] = {0, 8},  [PART_BYTE_1] = {8, 8},  [PART_BYTE_2] = {16, 8},
    [PART_BYTE_3] = {24, 8}, [PART_WORD_0] = {0, 16}, [PART_WORD_1] = {16, 16}};

INLINE uint32_t mode_field(const Wave *wave, unsigned shift, ValueType type) {
    return wave->mode >> (shift + (type == TYPE_F32 ? 0 : 2)) & 3;
}

INLINE bool flushes(const Wave *wave, const ValuRow *row, ValueType type, unsigned direction) {
    if (!type_is_float(type) || (direction == DENORMALS_IN && row->flags & RAW_INPUT))
        return false;
    return row->flags & FLUSHES || !(mode_field(wave, MODE_DENORMAL_SHIFT, type) & direction);
}

// `to` and `from` are the low and the high word, and may be the same.
INLINE void flush_denormals(Lanes to[2], const Lanes *from[2], ValueType type) {
    uint32_t exponent = type == TYPE_F16 ? 0x7c00 : type == TYPE_F32 ? 0x7f800000 : 0x7ff00000;
    uint32_t sign = type == TYPE_F16 ? 0x8000 : 0x80000000;
    unsigned top = type == TYPE_F64;
    Lanes kept;
    FOR_LANES(i)
        kept.lane[i] = from[top]->lane[i] & exponent ? UINT32_MAX : 0;
    for (unsigned word = 0; word <= top; word++) {
        Lanes copy = *from[word];
        FOR_LANES(i)
            to[word].lane[i] = copy.lane[i] & (kept.lane[i] | (word == top ? sign : 0));
        from[word] = &to[word];
    }
}

INLINE const Lanes *select_part(Lanes *to, const Lanes *from, const Operand *operand) {
    unsigned above = 32 - parts[operand->part].shift - parts[operand->part].width;
    unsigned below = 32 - parts[operand->part].width;
    uint32_t mask = operand->sign_extend ? UINT32_MAX : UINT32_MAX >> below;
    Lanes copy = *from;
    FOR_LANES(i)
        to->lane[i] = (uint32_t)((int32_t)(copy.lane[i] << above) >> below) & mask;
    return to;
}

INLINE const Lanes *change_sign(Lanes *to, const Lanes *from, const Operand *operand, ValueType type) {
    uint32_t sign = type_bits(type) == 16 ? 0x8000 : 0x80000000;
    uint32_t kept = operand->absolute ? ~sign : UINT32_MAX;
    uint32_t flipped = operand->negate ? sign : 0;
    Lanes copy = *from;
    FOR_LANES(i)
        to->lane[i] = (copy.lane[i] & kept) ^ flipped;
    return to;
}

// Applies an operand's modifiers, and the denormal mode, to its words.
INLINE void modify_source(const Lanes *words[2], Lanes spare[2], const Wave *wave, const ValuRow *row,
                          const Operand *operand, ValueType type) {
    unsigned top = type_bits(type) == 64;
    if (operand->part != PART_DWORD)
        words[0] = select_part(&spare[0], words[0], operand);
    if (operand->negate || operand->absolute)
        words[top] = change_sign(&spare[top], words[top], operand, type);
    if (flushes(wave, row, type, DENORMALS_IN))
        flush_denormals(spare, words, type);
}

// Returns the lanes that go on to write a result.
static uint64_t shuffle_source(const Lanes *words[2], Lanes spare[2], unsigned word_count,
                               const LaneShuffle *shuffle, uint64_t exec) {
    uint64_t valid = 0;
    FOR_LANES(i)
        valid |=
            (uint64_t)(shuffle->source[i] >= 0 && (shuffle->reads_inactive || exec >> shuffle->source[i] & 1))
            << i;
    for (unsigned word = 0; word < word_count; word++) {
        Lanes copy = *words[word];
        FOR_LANES(i)
            spare[word].lane[i] = valid >> i & 1 ? copy.lane[shuffle->source[i]] : 0;
        words[word] = &spare[word];
    }
    return exec & shuffle->enabled & (shuffle->reads_zero ? UINT64_MAX : valid);
}

static void scale_and_clamp(Lanes result[2], const Wave *wave, const Instruction *instruction,
                            ValueType type) {
    FOR_ACTIVE_LANES(i, wave_exec(wave)) {
        uint64_t bits = result[0].lane[i] | (type == TYPE_F64 ? (uint64_t)result[1].lane[i] << 32 : 0);
        double value = type == TYPE_F64   ? double_of_bits(bits)
                       : type == TYPE_F32 ? float_of_bits((uint32_t)bits)
                                          : half_to_double((uint32_t)bits);
        if (instruction->valu.scale != 0)
            value *= instruction->valu.scale;
        if (instruction->valu.clamp && (!isnan(value) || wave->mode & MODE_DX10_CLAMP))
            value = value > 1 ? 1 : value > 0 ? value : 0;
        bits = type == TYPE_F64 ? BITS_F64(value) : type == TYPE_F32 ? BITS_F32(value) : BITS_F16(value);
        result[0].lane[i] = (uint32_t)bits;
        result[1].lane[i] = (uint32_t)(bits >> 32);
    }
}

INLINE void compute(LaneOperands *operands, const Wave *wave, const Instruction *instruction) {
    static const int host_modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    const ValuRow *row = instruction->row;
    uint32_t rounding = type_is_float(row->result) ? mode_field(wave, MODE_ROUND_SHIFT, row->result) : 0;
    operands->blocks = (unsigned)(LANES - 1 - __builtin_clzll(wave_exec(wave) | 1)) / LANE_BLOCK + 1;
    operands->truth_table = instruction->valu.truth_table;
    if (rounding != 0)
        fesetround(host_modes[rounding]);
    instruction->valu.meaning(operands);
    if (rounding != 0)
        fesetround(FE_TONEAREST);
    if (instruction->valu.clamp || instruction->valu.scale != 0)
        scale_and_clamp(operands->result, wave, instruction, row->result);
    if (flushes(wave, row, row->result, DENORMALS_OUT))
        flush_denormals(operands->result, (const Lanes *[]){&operands->result[0], &operands->result[1]},
                        row->result);
}

INLINE void place_part(Lanes *result, const Lanes *old, Part part, Rest rest) {
    unsigned unused = 32 - parts[part].width;
    uint32_t own = UINT32_MAX >> unused << parts[part].shift;
    uint32_t from_new = rest == REST_SIGN ? UINT32_MAX : own;
    uint32_t from_old = rest == REST_KEEP ? ~own : 0;
    FOR_LANES(i) {
        uint32_t extended = (uint32_t)((int32_t)(result->lane[i] << unused) >> unused);
        result->lane[i] = (extended << parts[part].shift & from_new) | (old->lane[i] & from_old);
    }
}

INLINE void write_result(Wave *wave, const Instruction *instruction, Lanes result[2], unsigned words,
                         uint64_t active) {
    const Operand *to = &instruction->operands[VALU_RESULT];
    if (to->part != PART_DWORD)
        place_part(&result[0], &wave->v[to->index], (Part)to->part, (Rest)instruction->valu.rest);
    for (unsigned word = 0; word < words; word++)
        lanes_write(&wave->v[to->index + word], &result[word], active);
}

// Between s_set_gpr_idx_on and _off, M0 holds an offset for vector registers, and which operands take it.
static const Instruction *with_indexing(Instruction *copy, const Wave *wave, const Instruction *instruction) {
    static const unsigned slots[] = {VALU_A, VALU_B, VALU_C, VALU_RESULT};
    *copy = *instruction;
    for (unsigned i = 0; i < COUNT_OF(slots); i++) {
        Operand *operand = &copy->operands[slots[i]];
        if (operand->kind == OPERAND_VGPR && wave->s[SGPR_M0] >> (12 + i) & 1)
            operand->index = (uint16_t)((operand->index + (wave->s[SGPR_M0] & 0xff)) % FIRST_AGPR);
    }
    return copy;
}

INLINE void execute_single(Wave *wave, const Instruction *instruction) {
    const ValuRow *row = instruction->row;
    Instruction indexed;
    if (wave->indexes_vgprs)
        instruction = with_indexing(&indexed, wave, instruction);
    Spare spare;
    LaneOperands operands = {.result = spare.result, .flags = &spare.flags};
    uint64_t active = wave_exec(wave);
    for (unsigned i = 0; i < 3 && row->sources[i] != TYPE_NONE; i++) {
        const Operand *source = &instruction->operands[VALU_A + i];
        unsigned words = type_bits(row->sources[i]) == 64 ? 2 : 1;
        for (unsigned word = 0; word < words; word++)
            operands.sources[i][word] = lanes_read(&spare.sources[i][word], wave, source, word);
        if (i == 0 && instruction->valu.shuffle)
            active = shuffle_source(operands.sources[0], spare.sources[0], words, instruction->valu.shuffle,
                                    active);
        modify_source(operands.sources[i], spare.sources[i], wave, row, source, row->sources[i]);
    }
    if (row->flags & READS_MASK)
        lanes_from_mask(&spare.flags, scalar_read(wave, &instruction->operands[VALU_MASK_IN]));
    compute(&operands, wave, instruction);
    if (row->flags & WRITES_MASK)
        scalar_write(wave, &instruction->operands[VALU_MASK_OUT], lanes_to_mask(&spare.flags) & active);
    if (row->result != TYPE_BOOL) {
        write_result(wave, instruction, spare.result, type_bits(row->result) == 64 ? 2 : 1, active);
        return;
    }
    uint64_t mask = lanes_to_mask(&spare.result[0]) & active;
    scalar_write(wave, &instruction->operands[VALU_RESULT], mask);
    if (instruction->valu.writes_exec)
        wave_set_pair(wave, SGPR_EXEC, mask);
}

// Bit i of `select` takes source i from its upper half: the high 16 bits, or for f32 the second register.
INLINE void compute_half(Lanes result[2], Spare *spare, const Wave *wave, const Instruction *instruction,
                         unsigned select, unsigned negate) {
    const ValuRow *row = instruction->row;
    LaneOperands operands = {.result = result};
    for (unsigned i = 0; i < 3 && row->sources[i] != TYPE_NONE; i++) {
        Operand source = instruction->operands[VALU_A + i];
        bool upper = select >> i & 1;
        bool is_short = type_bits(row->sources[i]) == 16;
        source.part = is_short && upper ? PART_WORD_1 : PART_DWORD;
        source.negate = negate >> i & 1;
        operands.sources[i][0] = lanes_read(&spare->sources[i][0], wave, &source, upper && !is_short);
        modify_source(operands.sources[i], spare->sources[i], wave, row, &source, row->sources[i]);
    }
    compute(&operands, wave, instruction);
}

INLINE void execute_packed(Wave *wave, const Instruction *instruction) {
    const ValuRow *row = instruction->row;
    Spare spare;
    Lanes high[2];
    compute_half(spare.result, &spare, wave, instruction, instruction->valu.select_low,
                 instruction->valu.negate_low);
    compute_half(high, &spare, wave, instruction, instruction->valu.select_high,
                 instruction->valu.negate_high);
    bool is_short = type_bits(row->result) == 16;
    if (is_short)
        place_part(&high[0], &spare.result[0], PART_WORD_1, REST_KEEP);
    spare.result[is_short ? 0 : 1] = high[0];
    write_result(wave, instruction, spare.result, is_short ? 1 : 2, wave_exec(wave));
}

// select_high says which sources are f16, and select_low which of those are in the high 16 bits.
static void execute_mixed(Wave *wave, const Instruction *instruction) {
    Spare spare;
    LaneOperands operands = {.result = spare.result};
    for (unsigned i = 0; i < 3; i++) {
        const Operand *source = &instruction->operands[VALU_A + i];
        const Lanes *raw = operands.sources[i][0] = lanes_read(&spare.sources[i][1], wave, source, 0);
        if (instruction->valu.select_high >> i & 1) {
            unsigned shift = instruction->valu.select_low >> i & 1 ? 16 : 0;
            FOR_LANES(lane)
                spare.sources[i][0].lane[lane] = BITS_F32(half_to_double(raw->lane[lane] >> shift));
            operands.sources[i][0] = &spare.sources[i][0];
        }
        modify_source(operands.sources[i], spare.sources[i], wave, instruction->row, source, TYPE_F32);
    }
    compute(&operands, wave, instruction);
    if (instruction->operands[VALU_RESULT].part != PART_DWORD)
        FOR_LANES(lane)
            spare.result[0].lane[lane] = BITS_F16(float_of_bits(spare.result[0].lane[lane]));
    write_result(wave, instruction, spare.result, 1, wave_exec(wave));
}

DEFINE_FOR_HOSTS(execute_single);
DEFINE_FOR_HOSTS(execute_packed);

Execute *valu_executor(ValuForm form, HostKind host) {
    return form == VALU_SINGLE   ? execute_single_for[host]
           : form == VALU_PACKED ? execute_packed_for[host]
                                 : execute_mixed;
}
