#include "lint/code/ranges.h"

#include "isa/integer_math.h"

static Range between(uint64_t least, uint64_t most) {
    return (Range){(uint32_t)least, (uint32_t)most, most <= INT32_MAX};
}

Range range_of(const Ranges *ranges, const Operand *operand) {
    if (operand->part != PART_DWORD || operand->negate || operand->absolute)
        return (Range){0};
    if (operand->kind == OPERAND_CONSTANT)
        return between((uint32_t)operand->value, (uint32_t)operand->value);
    return operand->kind == OPERAND_VGPR && operand->index < FIRST_AGPR ? ranges->registers[operand->index]
                                                                        : (Range){0};
}

static Range result_of(const Ranges *ranges, const Operation *operation) {
    Range a = range_of(ranges, &operation->operands[SLOT_A]),
          b = range_of(ranges, &operation->operands[SLOT_B]);
    OpcodeId id = operation->opcode->id;
    if (id == OP_v_mov_b32)
        return a;
    if (id == OP_v_and_b32 && (a.is_known || b.is_known))
        return between(0, LESSER(a.is_known ? a.most : UINT32_MAX, b.is_known ? b.most : UINT32_MAX));
    if (!a.is_known || !b.is_known)
        return (Range){0};
    if (id == OP_v_add_u32 || id == OP_v_add_co_u32)
        return between((uint64_t)a.least + b.least, (uint64_t)a.most + b.most);
    if (id == OP_v_mul_lo_u32 || (id == OP_v_mul_u32_u24 && (a.most | b.most) >> 24 == 0))
        return between((uint64_t)a.least * b.least, (uint64_t)a.most * b.most);
    if (id == OP_v_lshlrev_b32 && a.most < 32)
        return between((uint64_t)b.least << a.least, (uint64_t)b.most << a.most);
    if (id == OP_v_lshrrev_b32 && a.most < 32)
        return between(b.least >> a.most, b.most >> a.least);
    return (Range){0};
}

void ranges_step(Ranges *ranges, const Step *step) {
    const Effects *effects = step->effects;
    const Operation *operation = &effects->operation;
    const Operand *target = &operation->operands[SLOT_RESULT];
    bool is_plain = operation->opcode->family == FAMILY_VALU && !(effects->traits & IS_DPP) &&
                    target->kind == OPERAND_VGPR && target->index < FIRST_AGPR && target->part == PART_DWORD;
    Range result = is_plain ? result_of(ranges, operation) : (Range){0};
    bool loses_all = !step->goes_on || step[1].is_target || step->calls || operation->flags & INDEXES ||
                     operation->opcode->id == OP_s_set_gpr_idx_off || !effects_are_known(effects);
    for (const Use *use = effects->uses; use < effects->uses + effects->use_count; use++) {
        loses_all |= use->role == AS_RESULT && use->file == IN_EXEC;
        for (unsigned i = 0; use->role == AS_RESULT && use->file == IN_VGPR && i < use->count; i++)
            ranges->registers[(use->first + i) % FIRST_AGPR] = (Range){0};
    }
    if (loses_all)
        *ranges = (Ranges){0};
    else if (is_plain)
        ranges->registers[target->index] = result;
}
