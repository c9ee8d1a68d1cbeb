// The modifiers of conversions to and from the narrow floats.
#include "isa/decode/decoding.h"

static unsigned first_bit(int64_t part) {
    return (unsigned)(part == PART_DWORD    ? 0
                      : part >= PART_WORD_0 ? 16 * (part - PART_WORD_0)
                                            : 8 * (part - PART_BYTE_0)) %
           32;
}

// Elements that fill only a byte or a half of a register lie where op_sel says: its low bits for a source,
// and its high ones for a result. gfx12 numbers a source's bytes with the two bits the other way round.
static void take_positions(Decoding *decoding) {
    Operation *operation = decoding->operation;
    const Opcode *opcode = operation->opcode;
    Syntax *syntax = &decoding->syntax;
    unsigned read = opcode->convert.count * element_bits(opcode->convert.from);
    unsigned written = opcode->convert.count * element_bits(opcode->convert.to);
    unsigned op_sel = decoding->format == FORMAT_LONG ? decoding->words[0] >> 11 & 15 : 0;
    syntax_take(NULL, syntax, "op_sel");
    syntax_take(NULL, syntax, "byte_sel");
    unsigned source =
        read == 8 && decoding->machine->generation >= 12 ? (op_sel & 1) << 1 | (op_sel >> 1 & 1) : op_sel;
    if (read < 32)
        operation->convert.from_bit =
            (uint8_t)(read * source % 32 |
                      first_bit(syntax_take_or(syntax, "src0_sel", operation->operands[SLOT_A].part)));
    if (written < 32) {
        operation->convert.to_bit = (uint8_t)(written * (op_sel >> (written == 8 ? 2 : 3)) % 32);
        operation->operands[SLOT_RESULT].halves = operation->convert.to_bit < 16 ? HALF_LOW : HALF_HIGH;
        operation->operands[SLOT_RESULT].is_read = written == 8;
    }
}

bool decode_convert(Decoding *decoding) {
    Operation *operation = decoding->operation;
    Operand *source = &operation->operands[SLOT_A];
    if (operation->operands[SLOT_RESULT].kind != OPERAND_VGPR)
        return false;
    if (operation->opcode->convert.from != ELEMENT_F32 && source->kind == OPERAND_REAL)
        return decoding_refuse(decoding, "float constant");
    // On gfx12 a pair of bytes is a 16-bit operand.
    if (element_bits(operation->opcode->convert.from) * operation->opcode->convert.count == 16 &&
        decoding->format == FORMAT_SHORT) {
        source->type = TYPE_U16;
        (void)encoding_pick_halves(decoding);
    }
    take_positions(decoding);
    if (source->kind == OPERAND_VGPR && source->count == 1)
        operation->convert.shuffle = decode_shuffle(decoding);
    return true;
}
