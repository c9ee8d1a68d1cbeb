// The modifiers of matrix products.
#include "isa/decode/decoding.h"

// For the scale of source `i`.
static void pick_scale(Operand *scale, unsigned op_sel, unsigned op_sel_hi, unsigned i) {
    unsigned byte = (op_sel >> i & 1) | (op_sel_hi >> i & 1) << 1;
    scale->part = (uint8_t)(PART_BYTE_0 + byte);
    if (scale->kind == OPERAND_REAL) { // which gives its exponent
        operand_settle(scale, TYPE_F32);
        scale->value = (scale->value >> 23 & 0xff) << 8 * byte;
    }
}

static bool take_mfma_modifiers(Decoding *decoding) {
    Operation *operation = decoding->operation;
    MatrixModifiers *matrix = &operation->matrix;
    Syntax *syntax = &decoding->syntax;
    uint8_t cbsz = syntax_take_or(syntax, "cbsz", 0) & 7, abid = syntax_take_or(syntax, "abid", 0) & 15;
    if (operation->flags & SPARSE) {
        matrix->index_set = cbsz & 3 ? 0 : abid;
        return true;
    }
    uint8_t blgp = syntax_take_or(syntax, "blgp", 0) & 7;
    if (operation->flags & SCALED) {
        unsigned op_sel = (unsigned)syntax_take_or(syntax, "op_sel", 0),
                 op_sel_hi = (unsigned)syntax_take_or(syntax, "op_sel_hi", 3);
        pick_scale(&operation->operands[SLOT_SCALE_A], op_sel, op_sel_hi, 0);
        pick_scale(&operation->operands[SLOT_SCALE_B], op_sel, op_sel_hi, 1);
    }
    if (matrix->a == ELEMENT_F8F6F4) {
        matrix->a = ELEMENT_FP8 + cbsz;
        matrix->b = ELEMENT_FP8 + blgp;
        return (matrix->a <= ELEMENT_FP4 && matrix->b <= ELEMENT_FP4) ||
               decoding_refuse(decoding, "cbsz or blgp");
    }
    matrix->cbsz = matrix->a == ELEMENT_F64 ? 0 : cbsz; // f64 has no broadcast of A
    matrix->abid = abid;
    matrix->blgp = blgp;
    matrix->negate_low = (uint8_t)syntax_take_or(syntax, "neg", 0);
    return true;
}

static bool take_wmma_modifiers(Decoding *decoding) {
    Operation *operation = decoding->operation;
    MatrixModifiers *matrix = &operation->matrix;
    Syntax *syntax = &decoding->syntax;
    matrix->high_half = syntax_take_or(syntax, "op_sel", 0) >> 2 & 1;
    matrix->index_set = operation->flags & SPARSE ? decoding->words[0] >> 11 & 3 : 0; // see respell.c
    syntax_take(NULL, syntax, "index_key");
    syntax_take(NULL, syntax, "op_sel_hi");
    uint8_t low = syntax_take_or(syntax, "neg_lo", 0) & 7, high = syntax_take_or(syntax, "neg_hi", 0) & 7;
    if (operation->flags & TAKES_SIGNS) {
        Element with_sign = matrix->a == ELEMENT_U8 ? ELEMENT_I8 : ELEMENT_I4;
        matrix->a = low & 1 ? (uint8_t)with_sign : matrix->a;
        matrix->b = low & 2 ? (uint8_t)with_sign : matrix->b;
        matrix->saturates = syntax_take(NULL, syntax, "clamp");
        return true;
    }
    matrix->absolute_c = high & 4;
    matrix->negate_low = low;
    matrix->negate_high = (high & 3) | (low & 4);
    return true;
}

bool decode_matrix(Decoding *decoding) {
    static const uint8_t constant_types[ELEMENT_U4 + 1] = {
        [ELEMENT_F64] = TYPE_F64, [ELEMENT_F16] = TYPE_F16, [ELEMENT_BF16] = TYPE_BF16};
    Operation *operation = decoding->operation;
    operation->matrix.a = operation->opcode->matrix.a;
    operation->matrix.b = operation->opcode->matrix.b;
    operation->operands[SLOT_A].type = operation->operands[SLOT_B].type = constant_types[operation->matrix.a];
    operation->operands[SLOT_C].type = constant_types[operation->opcode->matrix.sum];
    if (!(decoding->machine->generation == 9 ? take_mfma_modifiers : take_wmma_modifiers)(decoding))
        return false;
    // gfx11 has one 16-bit sum in each register.
    if (decoding->machine->generation == 11 && element_bits(operation->opcode->matrix.sum) == 16)
        operation->operands[SLOT_RESULT].halves = operation->operands[SLOT_C].halves =
            operation->matrix.high_half ? HALF_HIGH : HALF_LOW;
    return operation->operands[SLOT_RESULT].kind == OPERAND_VGPR;
}
