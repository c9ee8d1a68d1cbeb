// The modifiers of vector arithmetic.
#include "isa/decode/decoding.h"

static unsigned halves_of(Part part, ValueType type) {
    if (part == PART_DWORD)
        return type_is_short(type) ? HALF_LOW : BOTH_HALVES;
    return part == PART_BYTE_2 || part == PART_BYTE_3 || part == PART_WORD_1 ? HALF_HIGH : HALF_LOW;
}

static bool take_clamp(Decoding *decoding) {
    Operation *operation = decoding->operation;
    const uint8_t *types = operation->opcode->types;
    if (!syntax_take(NULL, &decoding->syntax, "clamp"))
        return true;
    // From gfx11, dot products of floats ignore it.
    bool is_ignored = decoding->machine->generation >= 11 &&
                      (operation->opcode->family == FAMILY_DOT || type_is_pair(types[SLOT_A])) &&
                      type_is_float(types[SLOT_RESULT]);
    operation->alu.clamp = !is_ignored && (type_is_float(types[SLOT_RESULT]) || operation->flags & SATURABLE);
    // From a float to an integer or a mask, it only concerns exceptions.
    bool is_idle = types[SLOT_RESULT] == TYPE_BOOL ||
                   (type_is_float(types[SLOT_A]) && !type_is_pair(types[SLOT_RESULT]));
    return operation->alu.clamp || is_ignored || is_idle || decoding_refuse(decoding, "clamp");
}

static bool take_parts(Decoding *decoding) {
    Operation *operation = decoding->operation;
    Operand *operands = operation->operands, *result = &operands[SLOT_RESULT];
    Syntax *syntax = &decoding->syntax;
    if (!encoding_pick_halves(decoding))
        return false;
    if (operation->flags & HIGH_HALF)
        operands[SLOT_A].part = PART_WORD_1;
    bool keeps = result->kind == OPERAND_VGPR && type_is_short(result->type) &&
                 decoding->machine->generation >= (operation->flags & KEEPS_HIGH ? 9 : 10);
    keeps &= operation->opcode->id != OP_v_sat_pk_u8_i16 || decoding->machine->generation >= 11;
    keeps |= decoding->machine->short_mad_keeps_high && operation->opcode->meaning == OP_v_mad_f16 &&
             (operation->flags & ACCUMULATES || decoding->format == FORMAT_SHORT);
    if (result->part == PART_DWORD && keeps)
        result->part = PART_WORD_0;
    if (operation->flags & ACCUMULATES && result->part == PART_WORD_1)
        operands[SLOT_C].part = PART_WORD_1;

    operands[SLOT_A].part = (uint8_t)syntax_take_or(syntax, "src0_sel", operands[SLOT_A].part);
    operands[SLOT_B].part = (uint8_t)syntax_take_or(syntax, "src1_sel", operands[SLOT_B].part);
    result->part = (uint8_t)syntax_take_or(syntax, "dst_sel", result->part);
    operation->alu.rest = (uint8_t)syntax_take_or(syntax, "dst_unused", REST_KEEP);
    return operands[SLOT_A].part <= PART_WORD_1 && operands[SLOT_B].part <= PART_WORD_1 &&
           result->part <= PART_WORD_1;
}

static bool take_single_modifiers(Decoding *decoding) {
    Operation *operation = decoding->operation;
    Syntax *syntax = &decoding->syntax;
    int64_t factor;
    float scale = syntax_take(&factor, syntax, "mul") ? (float)factor
                  : syntax_take(NULL, syntax, "div")  ? 0.5F
                                                      : 0;
    ValueType result = operation->operands[SLOT_RESULT].type;
    if (scale != 0 && type_is_pair(result))
        return decoding_refuse(decoding, "omod");
    operation->alu.scale = type_is_float(result) ? scale : 0; // integers ignore it
    if (operation->flags & TAKES_TABLE)
        operation->alu.control = (uint8_t)syntax_take_or(syntax, "bitop3", 0);
    for (Slot slot = SLOT_A; slot <= SLOT_C; slot++) {
        Operand *source = &operation->operands[slot];
        source->negate_high = source->negate;
        source->high_part = type_is_pair(source->type) ? PART_WORD_1 : PART_DWORD;
    }
    return take_parts(decoding);
}

// Bit i of each is for source i.
typedef struct {
    unsigned select_low, select_high, negate_low, negate_high;
} Packing;

// The text leaves out those that an opcode is thought not to need.
static Packing take_packing(Decoding *decoding) {
    static const char *const names[] = {"op_sel", "op_sel_hi", "neg_lo", "neg_hi"};
    const uint32_t *words = decoding->words;
    if (decoding->format != FORMAT_PACKED)
        return (Packing){.select_high = 7};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        syntax_take(NULL, &decoding->syntax, names[i]);
    return (Packing){words[0] >> 11 & 7, (words[1] >> 27 & 3) | (words[0] >> 12 & 4), words[1] >> 29,
                     words[0] >> 8 & 7};
}

static void pack_source(Operand *source, Packing packing, unsigned bit) {
    source->part = packing.select_low & bit ? PART_WORD_1 : PART_WORD_0;
    source->high_part = packing.select_high & bit ? PART_WORD_1 : PART_WORD_0;
    source->negate_high = source->negate || packing.negate_high & bit;
    source->negate |= (packing.negate_low & bit) != 0;
}

static void mix_source(Operand *source, Packing packing, unsigned bit) {
    source->type = packing.select_high & bit ? TYPE_F16 : TYPE_F32;
    source->part = packing.select_high & packing.select_low & bit ? PART_WORD_1 : PART_DWORD;
    source->negate = packing.negate_low & bit;
    source->absolute = packing.negate_high & bit;
}

static bool take_dot_source(Decoding *decoding, Operand *source, Packing packing, unsigned bit) {
    if (type_is_pair(source->type)) {
        pack_source(source, packing, bit);
    } else if (type_is_float(source->type)) { // the addend
        source->negate = packing.negate_low & bit;
        source->absolute = packing.negate_high & bit;
    } else if (decoding->operation->flags & TAKES_SIGNS) {
        decoding->operation->alu.control = packing.negate_low & 3;
    } else if ((packing.negate_low | packing.negate_high) & bit) {
        return decoding_refuse(decoding, "neg_lo");
    }
    return type_is_pair(source->type) || !(packing.select_low & bit) || decoding_refuse(decoding, "op_sel");
}

static bool take_packed_modifiers(Decoding *decoding) {
    Operation *operation = decoding->operation;
    Packing packing = take_packing(decoding);
    for (Slot slot = SLOT_A; slot <= SLOT_C && operation->operands[slot].type != TYPE_NONE; slot++) {
        Operand *source = &operation->operands[slot];
        unsigned bit = 1U << (slot - SLOT_A);
        if (operation->opcode->family == FAMILY_PACKED)
            pack_source(source, packing, bit);
        else if (operation->opcode->family == FAMILY_MIXED)
            mix_source(source, packing, bit);
        else if (!take_dot_source(decoding, source, packing, bit))
            return false;
    }
    operation->alu.rest = REST_KEEP;
    if (operation->flags & (LOW_HALF | HIGH_HALF))
        operation->operands[SLOT_RESULT].part = operation->flags & LOW_HALF ? PART_WORD_0 : PART_WORD_1;
    return true;
}

static void add_unnamed_operands(Decoding *decoding) {
    Operation *operation = decoding->operation;
    Operand *operands = operation->operands;
    if (operation->flags & READS_MASK && !operands[SLOT_MASK_IN].is_read) {
        operands[SLOT_MASK_IN] = decoding_mask_register(decoding, SGPR_VCC);
        operands[SLOT_MASK_IN].is_read = true;
    }
    operands[SLOT_MASK_IN].type = TYPE_U64;
    if (operation->flags & WRITES_EXEC && decoding->format == FORMAT_LONG &&
        decoding->machine->generation < 10)
        operands[SLOT_RESULT].index = decoding->words[0] & 0x7f; // see respell.c
    if (operation->flags & ACCUMULATES) {
        operands[SLOT_C] = operands[SLOT_RESULT];
        operands[SLOT_C].type = operation->opcode->types[SLOT_C];
        operands[SLOT_C].is_read = true;
        operands[SLOT_C].is_written = false;
    }
}

static void note_halves(Operation *operation) {
    bool is_packed = operation->opcode->family == FAMILY_PACKED;
    for (Slot slot = SLOT_A; slot <= SLOT_C; slot++) {
        Operand *source = &operation->operands[slot];
        source->halves = (uint8_t)halves_of(source->part, source->type);
        if (is_packed || type_is_pair(source->type))
            source->halves |= (uint8_t)halves_of(source->high_part, source->type);
        if (is_packed && source->type == TYPE_F32)
            source->halves = BOTH_HALVES;
    }
    Operand *result = &operation->operands[SLOT_RESULT];
    if (result->part != PART_DWORD && operation->alu.rest == REST_KEEP) {
        result->halves = (uint8_t)halves_of(result->part, result->type);
        result->is_read = result->part < PART_WORD_0;
    }
}

bool decode_valu(Decoding *decoding) {
    Operation *operation = decoding->operation;
    Family family = operation->opcode->family;
    add_unnamed_operands(decoding);
    bool is_single = family == FAMILY_VALU || family == FAMILY_SCALAR_FLOAT;
    if (!take_clamp(decoding) || !(is_single ? take_single_modifiers : take_packed_modifiers)(decoding))
        return false;
    if (family != FAMILY_PACKED)
        operation->alu.shuffle = decode_shuffle(decoding);
    for (Slot slot = SLOT_A; slot <= SLOT_C; slot++)
        encoding_settle_source(decoding, slot);
    note_halves(operation);
    // gfx8's minimum and maximum keep denormals in every mode.
    if (operation->flags & SELECTS && decoding->machine->generation == 8)
        operation->flags |= RAW_INPUT;
    const Operand *result = &operation->operands[SLOT_RESULT];
    return (result->type != TYPE_BOOL || result->kind != OPERAND_VGPR) &&
           (family == FAMILY_VALU || (result->kind == OPERAND_VGPR) != (family == FAMILY_SCALAR_FLOAT));
}

bool decode_lanes(Decoding *decoding) {
    Operation *operation = decoding->operation;
    Syntax *syntax = &decoding->syntax;
    if (operation->opcode->instruction_class == CLASS_LDS) {
        syntax_take(NULL, syntax, "offset");
    } else if (operation->flags & TAKES_OP_SEL) {
        operation->alu.control = (uint8_t)syntax_take_or(syntax, "op_sel", 0);
        syntax_take(NULL, syntax, "op_sel_hi"); // it has no effect here
    } else if (operation->flags & CROSSES_LANES && operation->operands[SLOT_A].is_written) {
        // These swaps read inactive lanes, which is what fi asks for. `control` is a bound_ctrl without it.
        bool reads_inactive = syntax_take_or(syntax, "fi", 0);
        operation->alu.control = syntax_take(NULL, syntax, "bound_ctrl") && !reads_inactive;
    }
    operation->alu.clamp = operation->flags & SATURABLE && syntax_take(NULL, syntax, "clamp");
    for (Slot slot = SLOT_RESULT; slot <= SLOT_C; slot++)
        if (operation->operands[slot].negate || operation->operands[slot].absolute)
            return decoding_refuse(decoding, "neg or abs");
    return !type_is_short(operation->operands[SLOT_A].type) || encoding_pick_halves(decoding);
}
