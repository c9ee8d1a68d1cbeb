// What every vector opcode shares: reading its sources, running its meaning, and writing its result. Most
// instructions have no modifiers and run in the plain modes, and those get executors that leave out the rest.
#include "sim/alu/valu_modes.h"
#include "sim/decode/bind.h"

INLINE void read_sources(LaneOperands *operands, Spare *spare, const Wave *wave, const Operation *operation,
                         bool may_be_wide, unsigned blocks) {
    FOR_BLOCKS(i, 3)
        read_source(operands->sources[i], spare->sources[i], wave, &operation->operands[SLOT_A + i],
                    may_be_wide, blocks);
}

INLINE void run_meaning(LaneOperands *operands, Lanes *result, const Wave *wave,
                        const Instruction *instruction, uint64_t active) {
    operands->result = result;
    operands->blocks = (unsigned)(LANES - 1 - __builtin_clzll(active | 1)) / BLOCK_LANES + 1;
    operands->control = instruction->operation.alu.control;
    operands->mode = wave->mode;
    instruction->valu.meaning(operands);
}

INLINE void settle_nans(const LaneOperands *operands, const Operation *operation, ValueType type,
                        uint64_t active, unsigned blocks) {
    if (may_hold_nan(operands->result, type, blocks) && !(operation->flags & (SELECTS | OWN_NANS)))
        valu_settle_nans(operands, operation->opcode, active);
}

INLINE void write_results(Wave *wave, const Operation *operation, Spare *spare, uint64_t active,
                          unsigned blocks) {
    const Operand *to = &operation->operands[SLOT_RESULT];
    if (operation->flags & WRITES_MASK)
        scalar_write(wave, &operation->operands[SLOT_MASK_OUT],
                     lanes_to_mask(&spare->flags, blocks) & active);
    if (to->type != TYPE_BOOL) {
        lanes_write(&wave->v[to->index], &spare->result[0], active, blocks);
        if (type_bits(to->type) == 64)
            lanes_write(&wave->v[to->index + 1], &spare->result[1], active, blocks);
        return;
    }
    uint64_t mask = lanes_to_mask(&spare->result[0], blocks) & active;
    scalar_write(wave, to, mask);
    if (operation->flags & WRITES_EXEC)
        scalar_write(
            wave, &(Operand){.kind = OPERAND_SGPR, .index = SGPR_EXEC, .count = (uint8_t)(blocks / 4)}, mask);
}

// Integers of 32 bits, and no masks.
INLINE void execute_words(Wave *wave, const Instruction *instruction, unsigned blocks) {
    Spare spare;
    LaneOperands operands;
    read_sources(&operands, &spare, wave, &instruction->operation, false, blocks);
    uint64_t active = wave_exec(wave), all = low_bits(blocks * BLOCK_LANES);
    Lanes *to = &wave->v[instruction->operation.operands[SLOT_RESULT].index];
    if (active == all) {
        run_meaning(&operands, to, wave, instruction, all);
        return;
    }
    run_meaning(&operands, spare.result, wave, instruction, active);
    lanes_write(to, spare.result, active, blocks);
}

// An f32 from sources of 32 bits, and no masks.
INLINE void execute_floats(Wave *wave, const Instruction *instruction, unsigned blocks) {
    if ((wave->mode ^ MODE_PLAIN) & instruction->valu.plain_modes) {
        instruction->valu.general(wave, instruction);
        return;
    }
    Spare spare;
    LaneOperands operands;
    read_sources(&operands, &spare, wave, &instruction->operation, false, blocks);
    uint64_t active = wave_exec(wave);
    run_meaning(&operands, spare.result, wave, instruction, active);
    settle_nans(&operands, &instruction->operation, TYPE_F32, active, blocks);
    lanes_write(&wave->v[instruction->operation.operands[SLOT_RESULT].index], spare.result, active, blocks);
}

// Any types and masks.
INLINE void execute_plain(Wave *wave, const Instruction *instruction, unsigned blocks) {
    const Operation *operation = &instruction->operation;
    if ((wave->mode ^ MODE_PLAIN) & instruction->valu.plain_modes) {
        instruction->valu.general(wave, instruction);
        return;
    }
    Spare spare;
    LaneOperands operands;
    operands.flags = &spare.flags;
    read_sources(&operands, &spare, wave, operation, true, blocks);
    if (operation->flags & READS_MASK)
        lanes_from_mask(&spare.flags, wave_read_source(wave, instruction, SLOT_MASK_IN), blocks);
    uint64_t active = wave_exec(wave);
    run_meaning(&operands, spare.result, wave, instruction, active);
    if (type_is_float(operation->operands[SLOT_RESULT].type))
        settle_nans(&operands, operation, operation->operands[SLOT_RESULT].type, active, blocks);
    write_results(wave, operation, &spare, active, blocks);
}

// From sources that have been modified to a result that has been.
INLINE void compute(LaneOperands *operands, Lanes result[2], const Wave *wave, const Instruction *instruction,
                    uint64_t active, unsigned blocks) {
    const Operation *operation = &instruction->operation;
    ValueType type = operation->operands[SLOT_RESULT].type;
    bool rounds = (type_is_float(type) || type == TYPE_F16X2) && !(operation->flags & TO_NEAREST);
    uint32_t rounding = rounds ? mode_field(wave->mode, MODE_ROUND_SHIFT, type) : 0;
    if (rounding != 0)
        valu_set_rounding(rounding);
    run_meaning(operands, result, wave, instruction, active);
    if (type_is_float(type))
        settle_nans(operands, operation, type, active, blocks);
    if (flushes(wave, operation->flags, type, DENORMALS_OUT)) {
        if (may_hold_least_normal(result, type, blocks))
            valu_flush_barely_normal(operands, operation->opcode, active);
        flush_denormals(result, (const Lanes *[]){&result[0], &result[1]}, type, blocks);
    }
    if (type_is_float(type) && (operation->alu.clamp || operation->alu.scale != 0))
        valu_scale_and_clamp(result, wave, operation, type, active);
    if (rounding != 0)
        valu_set_rounding(0);
}

// Returns the lanes that have a result.
INLINE uint64_t compute_single(Spare *spare, const Wave *wave, const Instruction *instruction,
                               uint64_t active, unsigned blocks) {
    const Operation *operation = &instruction->operation;
    LaneOperands operands = {.flags = &spare->flags};
    read_sources(&operands, spare, wave, operation, true, blocks);
    if (operation->alu.shuffle)
        active = valu_shuffle(operands.sources[0], spare->sources[0], &operation->operands[SLOT_A],
                              operation->alu.shuffle, active);
    for (unsigned i = 0; i < 3 && operation->operands[SLOT_A + i].type != TYPE_NONE; i++) {
        const Operand *source = &operation->operands[SLOT_A + i];
        modify_source(operands.sources[i], spare->sources[i], wave, operation->flags, source, blocks);
        if (source->type != operation->opcode->types[SLOT_A + i])
            operands.sources[i][0] = valu_widen(&spare->sources[i][0], operands.sources[i][0], active);
    }
    if (operation->flags & READS_MASK)
        lanes_from_mask(&spare->flags, wave_read_source(wave, instruction, SLOT_MASK_IN), blocks);
    compute(&operands, spare->result, wave, instruction, active, blocks);
    return active;
}

INLINE void execute_general(Wave *wave, const Instruction *instruction, unsigned blocks) {
    const Operation *operation = &instruction->operation;
    const Operand *to = &operation->operands[SLOT_RESULT];
    Spare spare;
    uint64_t active = compute_single(&spare, wave, instruction, wave_exec(wave), blocks);
    if (to->part != PART_DWORD)
        place_part(&spare.result[0], &wave->v[to->index], to->part, operation->alu.rest, blocks);
    write_results(wave, operation, &spare, active, blocks);
}

// It runs in one lane, whatever EXEC is.
static void execute_scalar(Wave *wave, const Instruction *instruction) {
    Spare spare;
    (void)compute_single(&spare, wave, instruction, 1, 1);
    if (instruction->operation.flags & WRITES_SCC)
        wave->scc = spare.result[0].lane[0];
    else
        wave_write_result(wave, instruction, spare.result[0].lane[0]);
}

INLINE void compute_half(Lanes result[2], Spare *spare, const Wave *wave, const Instruction *instruction,
                         bool is_high, unsigned blocks) {
    const Operation *operation = &instruction->operation;
    LaneOperands operands = {0};
    for (unsigned i = 0; i < 3 && operation->operands[SLOT_A + i].type != TYPE_NONE; i++) {
        Operand source = operation->operands[SLOT_A + i];
        bool is_upper = (is_high ? source.high_part : source.part) == PART_WORD_1,
             is_short = type_is_short(source.type);
        source.part = is_short && is_upper ? PART_WORD_1 : PART_DWORD;
        source.negate = is_high ? source.negate_high : source.negate;
        operands.sources[i][0] =
            lanes_read(&spare->sources[i][0], wave, &source, is_upper && !is_short, blocks);
        modify_source(operands.sources[i], spare->sources[i], wave, operation->flags, &source, blocks);
    }
    compute(&operands, result, wave, instruction, wave_exec(wave), blocks);
}

INLINE void execute_packed(Wave *wave, const Instruction *instruction, unsigned blocks) {
    const Operand *to = &instruction->operation.operands[SLOT_RESULT];
    Spare spare;
    Lanes halves[2][2];
    for (unsigned i = 0; i < 2; i++)
        compute_half(halves[i], &spare, wave, instruction, i == 1, blocks);
    if (type_is_short(to->type))
        place_part(halves[1], halves[0], PART_WORD_1, REST_KEEP, blocks);
    else
        lanes_write(&wave->v[to->index], halves[0], wave_exec(wave), blocks);
    lanes_write(&wave->v[to->index + !type_is_short(to->type)], halves[1], wave_exec(wave), blocks);
}

DEFINE_EXECUTORS(execute_words);
DEFINE_EXECUTORS(execute_floats);
DEFINE_EXECUTORS(execute_plain);
DEFINE_EXECUTORS(execute_general);
DEFINE_EXECUTORS(execute_packed);

static Meaning *find_meaning(const Operation *operation, HostKind host) {
    static const MeaningTable *const tables[] = {&valu_integer_table, &valu_float_table, &valu_compare_table,
                                                 &valu_convert_table, &valu_dot_table};
    OpcodeId id = operation->opcode->meaning;
    bool clamps = operation->alu.clamp && operation->flags & SATURABLE;
    Meaning *meaning = valu_tuned_meaning(id, host);
    for (size_t i = 0; !meaning && i < COUNT_OF(tables); i++)
        for (const RowMeaning *row = tables[i]->rows;
             row < tables[i]->rows + tables[i]->count && row->id <= id; row++)
            meaning = row->id == id && row->clamps == clamps ? row->for_host[host] : meaning;
    return meaning;
}

static bool is_modified(const Operand *operand) {
    bool is_moved = type_is_pair(operand->type)
                        ? part_shift(operand->part) != 0 || operand->high_part == PART_WORD_0
                        : operand->part != PART_DWORD;
    return is_moved || operand->negate || operand->negate_high || operand->absolute;
}

Execute *valu_bind(Instruction *instruction, const DecodeSetting *setting) {
    const Operation *operation = &instruction->operation;
    const Operand *result = &operation->operands[SLOT_RESULT];
    unsigned variant = variant_for(setting);
    instruction->valu.meaning = find_meaning(operation, setting->machine->host);
    instruction->valu.general = execute_general_for[variant];
    if (result->kind != OPERAND_VGPR && (result->type != TYPE_BOOL || operation->flags & WRITES_SCC))
        return execute_scalar;
    if (operation->opcode->family == FAMILY_PACKED)
        return execute_packed_for[variant];

    bool is_plain = operation->opcode->family != FAMILY_MIXED && !(operation->flags & FLUSHES) &&
                    !operation->alu.shuffle && operation->alu.scale == 0 &&
                    !(operation->alu.clamp && type_is_float(result->type));
    bool is_narrow = !(operation->flags & (READS_MASK | WRITES_MASK)) && result->type != TYPE_BOOL;
    uint32_t modes = 0;
    for (const Operand *operand = result; operand <= &operation->operands[SLOT_C]; operand++) {
        is_plain &= !is_modified(operand);
        is_narrow &= type_bits(operand->type) < 64;
        if (type_is_float(operand->type) || operand->type == TYPE_F16X2)
            modes |= operand->type == TYPE_F32 ? 0x33 : 0xcc;
    }
    instruction->valu.plain_modes = modes;
    Execute *direct = is_plain && !operation->alu.clamp ? valu_direct_executor(operation, setting) : NULL;
    if (direct)
        return direct;
    return (!is_plain                               ? execute_general_for
            : is_narrow && modes == 0               ? execute_words_for
            : is_narrow && result->type == TYPE_F32 ? execute_floats_for
                                                    : execute_plain_for)[variant];
}
