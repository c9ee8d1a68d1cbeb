// The fields of a vector instruction that disassemblers lose. LLVM 19 prints no halves of registers, and
// every LLVM prints a 16-bit constant without saying whether it is an inline one or a literal, though their
// bits differ.
#include "base/half.h"
#include "isa/decode/decoding.h"

// Values of a source field.
enum {
    FIRST_INTEGER = 128,
    LAST_POSITIVE = 192,
    LAST_INTEGER = 208,
    FIRST_REAL = 240,
    LAST_REAL = 248,
    SDWA = 249,
    LITERAL = 255
};

Format encoding_format(const Decoding *decoding) {
    uint32_t word = decoding->words[0];
    bool is_rdna = decoding->machine->generation >= 10;
    if (word >> 31 == 0)
        return (word & 0x1ff) == SDWA ? FORMAT_SDWA : FORMAT_SHORT;
    if (is_rdna ? word >> 24 == 0xcc : word >> 23 == 0x1a7)
        return FORMAT_PACKED;
    if (word >> 26 == (is_rdna ? 0x35 : 0x34))
        return FORMAT_LONG;
    return word >> 30 == 2 ? FORMAT_SCALAR : FORMAT_OTHER;
}

// Of a source that the text shows as a constant. In a short format, that is a literal for all but the first.
static unsigned source_field(const Decoding *decoding, unsigned source) {
    const uint32_t *words = decoding->words;
    switch (decoding->format) {
    case FORMAT_SHORT:
    case FORMAT_DUAL_X: return source == 0 ? words[0] & 0x1ff : LITERAL;
    case FORMAT_DUAL_Y: return source == 0 ? words[1] & 0x1ff : LITERAL;
    case FORMAT_SDWA: return (source == 0 ? words[1] : words[0] >> 9) & 0xff;
    case FORMAT_LONG:
    case FORMAT_PACKED: return words[1] >> 9 * source & 0x1ff;
    case FORMAT_SCALAR: return words[0] >> 8 * source & 0xff;
    default: return 0;
    }
}

static void read_constant(Operand *operand, unsigned field, uint32_t literal) {
    static const double reals[] = {0.5, -0.5, 1, -1, 2, -2, 4, -4, ONE_OVER_TWO_PI};
    if (field >= FIRST_INTEGER && field <= LAST_INTEGER) {
        operand->kind = OPERAND_CONSTANT;
        operand->value = field <= LAST_POSITIVE ? field - FIRST_INTEGER : (uint64_t)LAST_POSITIVE - field;
    } else if (field >= FIRST_REAL && field <= LAST_REAL) {
        operand->kind = OPERAND_REAL;
        operand->value = double_bits(reals[field - FIRST_REAL]);
    } else if (field == LITERAL) {
        operand->kind = OPERAND_LITERAL;
        operand->value = literal;
    }
}

// An inline constant fills only the low half, unless there is no op_sel_hi to bring it to the other.
static bool repeats_inline(const Decoding *decoding, const Operand *operand) {
    const Opcode *opcode = decoding->operation->opcode;
    if (decoding->format == FORMAT_PACKED)
        return operand->type == TYPE_BF16X2 ||
               (operand->type == TYPE_F16X2 && decoding->machine->generation >= 12);
    if (opcode->family == FAMILY_PACKED)
        return decoding->machine->generation >= 11;
    return type_is_pair(opcode->types[SLOT_A]) &&
           (type_is_pair(operand->type) || type_is_short(operand->type));
}

void encoding_settle_source(Decoding *decoding, Slot slot) {
    Operand *operand = &decoding->operation->operands[slot];
    if (operand->kind != OPERAND_CONSTANT && operand->kind != OPERAND_LITERAL &&
        operand->kind != OPERAND_REAL)
        return;
    if (type_is_short(operand->type) || type_is_pair(operand->type) || decoding->format == FORMAT_PACKED)
        read_constant(operand, source_field(decoding, slot - SLOT_A), decoding->literal);
    bool fills_both = operand->kind != OPERAND_LITERAL && repeats_inline(decoding, operand);
    operand_settle(operand, operand->type);
    if (fills_both)
        operand->value = (operand->value & 0xffff) * 0x10001;
}

// Before gfx11, an opcode that also has a short format has no op_sel.
static bool has_op_sel(const Decoding *decoding) {
    unsigned opcode = decoding->words[0] >> 16 & 0x3ff;
    switch (decoding->machine->generation) {
    case 8: return false;
    case 9: return opcode >= 0x1c0;
    case 10: return opcode >= 0x200 || (opcode >= 0x140 && opcode < 0x180);
    default: return true;
    }
}

static bool follow_op_sel(Decoding *decoding) {
    Operation *operation = decoding->operation;
    // The v_s_* opcodes always read the low half.
    const Operand *result = &operation->operands[SLOT_RESULT];
    bool is_scalar = result->kind != OPERAND_VGPR && type_is_float(result->type);
    unsigned op_sel = operation->flags & WRITES_MASK || is_scalar ? 0 : decoding->words[0] >> 11 & 15;
    syntax_take(NULL, &decoding->syntax, "op_sel");
    for (Slot slot = SLOT_RESULT; slot <= SLOT_C; slot++) {
        Operand *operand = &operation->operands[slot];
        if (!(op_sel >> (slot == SLOT_RESULT ? 3 : slot - SLOT_A) & 1) || operand->type == TYPE_NONE ||
            type_is_pair(operand->type) || (slot == SLOT_C && operation->flags & ACCUMULATES))
            continue;
        if (!has_op_sel(decoding) || !type_is_short(operand->type))
            return decoding_refuse(decoding, "op_sel");
        operand->part = PART_WORD_1;
    }
    return true;
}

// In a short format. With DPP the first source has moved to the second word.
static unsigned register_field(const Decoding *decoding, Slot slot) {
    uint32_t word = decoding->words[0];
    if (slot == SLOT_RESULT || (slot == SLOT_C && decoding->operation->flags & ACCUMULATES))
        return word >> 17 & 0xff;
    return (slot != SLOT_A ? word >> 9 : word & 0x100 ? word : decoding->words[1]) & 0xff;
}

bool encoding_pick_halves(Decoding *decoding) {
    enum { HIGH_HALVES = 128 }; // in the register numbers of a short format
    if (decoding->format == FORMAT_LONG)
        return follow_op_sel(decoding);
    if (decoding->format != FORMAT_SHORT || decoding->machine->generation < 11)
        return true;
    for (Slot slot = SLOT_RESULT; slot <= SLOT_C; slot++) {
        Operand *operand = &decoding->operation->operands[slot];
        if (operand->kind != OPERAND_VGPR)
            continue;
        operand->index = (uint16_t)register_field(decoding, slot);
        if (type_is_short(operand->type)) {
            operand->part = operand->index >= HIGH_HALVES ? PART_WORD_1 : PART_DWORD;
            operand->index %= HIGH_HALVES;
        }
    }
    return true;
}
