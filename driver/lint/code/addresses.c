#include "lint/code/addresses.h"

static const ScalarValue unknown = {VALUE_UNKNOWN, 0};

ScalarValue scalar_value_of(const ScalarValues *values, const Operand *operand) {
    if (operand->kind == OPERAND_CONSTANT)
        return (ScalarValue){VALUE_NUMBER, (uint32_t)operand->value};
    return operand->kind == OPERAND_SGPR && operand->index < SGPR_COUNT ? values->registers[operand->index]
                                                                        : unknown;
}

// In a relocatable object, a distance that the linker is to fill in is still zero.
static ScalarValue moved(ScalarValue base, ScalarValue distance, bool subtracts) {
    if (base.kind == VALUE_UNKNOWN || distance.kind != VALUE_NUMBER ||
        (base.kind == VALUE_PC && distance.value == 0))
        return unknown;
    return (ScalarValue){base.kind == VALUE_NUMBER ? VALUE_NUMBER : VALUE_ADDRESS,
                         subtracts ? base.value - distance.value : base.value + distance.value};
}

static ScalarValue result_of(const ScalarValues *values, const Operation *operation, uint64_t end) {
    ScalarValue a = scalar_value_of(values, &operation->operands[SLOT_A]);
    ScalarValue b = scalar_value_of(values, &operation->operands[SLOT_B]);
    switch (operation->opcode->id) {
    case OP_s_getpc_b64: return (ScalarValue){VALUE_PC, (uint32_t)end};
    case OP_s_mov_b32:
    case OP_s_mov_b64: return a;
    case OP_s_movk_i32: return (ScalarValue){a.kind, (uint32_t)(int16_t)a.value};
    case OP_s_add_u32:
    case OP_s_add_i32:
    case OP_s_add_nc_u64: return a.kind == VALUE_NUMBER ? moved(b, a, false) : moved(a, b, false);
    case OP_s_sub_u32:
    case OP_s_sub_i32: return moved(a, b, true);
    case OP_s_abs_i32:
        return a.kind == VALUE_NUMBER ? (ScalarValue){a.kind, a.value >> 31 ? -a.value : a.value} : unknown;
    default: return unknown;
    }
}

ScalarValue scalar_values_step(ScalarValues *values, const Effects *effects, uint64_t end) {
    const Operand *target = &effects->operation.operands[SLOT_RESULT];
    ScalarValue result = effects->traits & IS_SALU ? result_of(values, &effects->operation, end) : unknown;
    for (const Use *use = effects->uses; use < effects->uses + effects->use_count; use++)
        for (unsigned i = 0; use->role == AS_RESULT && use->file & (IN_SCALAR | IN_EXEC) && i < use->count;
             i++)
            values->registers[(use->first + i - FIRST_SCALAR) % SGPR_COUNT] = unknown;
    if (target->kind == OPERAND_SGPR && target->index < SGPR_COUNT)
        values->registers[target->index] = result;
    return result;
}
