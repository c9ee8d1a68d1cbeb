#include "lint/code/traits.h"

enum { HWREG_MODE = 1, HWREG_STATE_PRIV = 4, VSKIP_BIT = 28 };

// By the row that has the meaning, so that each covers the opcode's other forms.
#define TRANSCENDENTAL(name) [OP_v_##name##_f16] = IS_TRANSCENDENTAL, [OP_v_##name##_f32] = IS_TRANSCENDENTAL
static const Traits by_opcode[OPCODE_COUNT] = {
    TRANSCENDENTAL(exp),
    TRANSCENDENTAL(log),
    TRANSCENDENTAL(rcp),
    TRANSCENDENTAL(rsq),
    TRANSCENDENTAL(sqrt),
    TRANSCENDENTAL(sin),
    TRANSCENDENTAL(cos),
    [OP_v_rcp_f64] = IS_TRANSCENDENTAL,
    [OP_v_rsq_f64] = IS_TRANSCENDENTAL,
    [OP_v_sqrt_f64] = IS_TRANSCENDENTAL,
    [OP_v_div_fmas_f32] = IS_DIV_FMAS,
    [OP_v_div_fmas_f64] = IS_DIV_FMAS,
    [OP_v_permlane16_swap_b32] = IS_PERMLANE,
    [OP_v_permlane32_swap_b32] = IS_PERMLANE,
    [OP_v_readlane_b32] = SELECTS_LANE | READS_LANE,
    [OP_v_readfirstlane_b32] = READS_LANE,
    [OP_v_writelane_b32] = SELECTS_LANE,
    [OP_v_nop] = IS_VECTOR_NOP,
    [OP_s_sendmsg] = SENDS_M0,
    [OP_s_ttracedata] = SENDS_M0,
    [OP_s_movrels_b32] = ADDRESSES_BY_M0,
    [OP_s_movrels_b64] = ADDRESSES_BY_M0,
    [OP_s_movreld_b32] = ADDRESSES_BY_M0,
    [OP_s_movreld_b64] = ADDRESSES_BY_M0,
    [OP_ds_read_addtid_b32] = ADDRESSES_BY_M0,
    [OP_ds_write_addtid_b32] = ADDRESSES_BY_M0,
    [OP_s_setreg_b32] = SETS_HWREG,
    [OP_s_setreg_imm32_b32] = SETS_HWREG,
    [OP_s_getreg_b32] = GETS_HWREG,
    [OP_s_setvskip] = SETS_VSKIP,
    [OP_s_setprio] = SETS_PRIORITY,
};

unsigned hardware_register_of(const Operation *operation) {
    return operation->opcode->id == OP_s_setvskip  ? HWREG_MODE
           : operation->opcode->id == OP_s_setprio ? HWREG_STATE_PRIV
                                                   : operation->word & 0x3f;
}

static bool covers_vskip(const Operation *setter) {
    unsigned first = setter->word >> 6 & 31, last = first + (setter->word >> 11 & 31);
    return hardware_register_of(setter) == HWREG_MODE && first <= VSKIP_BIT && VSKIP_BIT <= last;
}

static Traits matrix_traits(const Operation *operation, const Chip *chip) {
    Element element = operation->opcode->matrix.a;
    return chip->family & ALL_RDNA                               ? IS_WMMA
           : element == ELEMENT_F64                              ? IS_DGEMM
           : element == ELEMENT_F32 && chip->family & FROM_CDNA3 ? IS_SGEMM
                                                                 : IS_XDL;
}

unsigned matrix_passes(const Operation *operation, const Chip *chip) {
    const Opcode *opcode = operation->opcode;
    unsigned size = opcode->matrix.size;
    if (opcode->matrix.a == ELEMENT_F64)
        return size == 4 ? 4 : chip->family == CHIP_CDNA4 ? 16 : 8;
    bool has_bytes = element_bits(operation->matrix.a) == 8 || element_bits(operation->matrix.b) == 8;
    bool is_fast = chip->family & FROM_CDNA3 && opcode->matrix.blocks == 1 &&
                   opcode->matrix.a != ELEMENT_F32 && !(opcode->matrix.a == ELEMENT_F8F6F4 && has_bytes);
    return size / (is_fast ? 4 : 2);
}

static bool is_agpr(const Operand *operand) {
    return operand->kind == OPERAND_VGPR && operand->index >= FIRST_AGPR;
}

static Traits vector_traits(const Operation *operation) {
    const Opcode *opcode = operation->opcode;
    const Operand *result = &operation->operands[SLOT_RESULT];
    Traits traits = IS_VALU | (is_agpr(result) ? WRITES_AGPR : 0U) |
                    (is_agpr(&operation->operands[SLOT_A]) ? READS_AGPR : 0U);
    if (opcode->family == FAMILY_CONVERT)
        return traits | (operation->convert.shuffle ? IS_DPP : 0U) |
               (operation->convert.to_bit != 0 ? SHIFTS_RESULT : 0U);
    if (opcode->family == FAMILY_DUAL)
        return traits;
    bool is_at_bit_0 =
        result->part == PART_DWORD || result->part == PART_BYTE_0 || result->part == PART_WORD_0;
    return traits | (operation->alu.shuffle ? IS_DPP : 0U) |
           (opcode_at(opcode->meaning)->family == FAMILY_DOT ? IS_DOT : 0U) |
           (opcode->family == FAMILY_VALU && !is_at_bit_0 ? SHIFTS_RESULT : 0U);
}

// A buffer's scalar offset, and an image's long descriptor, take the cycle that the data needs.
static bool stores_wide(const Operation *operation) {
    const Operand *operands = operation->operands;
    bool is_image =
        operation->opcode->family == FAMILY_TEXEL && !(operation->opcode->texel.flags & TEXEL_BUFFER);
    return operands[SLOT_DATA].count > 2 && !is_image && operands[SLOT_OFFSET].kind != OPERAND_SGPR;
}

Traits traits_of(const Operation *operation, const Chip *chip) {
    const Opcode *opcode = operation->opcode;
    Traits traits = by_opcode[opcode->meaning != OP_unknown ? opcode->meaning : opcode->id];
    switch ((InstructionClass)opcode->instruction_class) {
    case CLASS_VECTOR_ALU:
        return opcode->family == FAMILY_MATRIX ? matrix_traits(operation, chip)
                                               : traits | vector_traits(operation);
    case CLASS_SCALAR_ALU:
        return traits | IS_SALU | (traits & SETS_HWREG && covers_vskip(operation) ? MAY_SET_VSKIP : 0U);
    case CLASS_VECTOR_MEMORY:
        return IS_VMEM | (stores_wide(operation) ? STORES_WIDE : 0U) |
               (operation->flags & LDS_DATA ? ADDRESSES_BY_M0 : 0U);
    case CLASS_LDS: return traits | IS_LDS | (opcode->family == FAMILY_WAVE_SYNC ? SENDS_M0 : 0U);
    case CLASS_SCALAR_MEMORY: return IS_SMEM;
    default: return traits;
    }
}
