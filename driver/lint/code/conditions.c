#include "lint/code/conditions.h"

enum { LESS = 1, EQUAL = 2, MORE = 4, IS_SIGNED = 8, LARGEST_SMALL = 3 };

// Each small number, and one that stands for all the larger or all the negative ones.
static const int32_t values[MOST_CASES] = {0, 1, 2, LARGEST_SMALL, INT32_MAX, -1};

#define COMPARE(name, orders)                                                                                \
    [OP_s_cmp_##name##_u32] = (orders), [OP_s_cmpk_##name##_u32] = (orders),                                 \
    [OP_s_cmp_##name##_i32] = (orders) | IS_SIGNED, [OP_s_cmpk_##name##_i32] = (orders) | IS_SIGNED
// The orders for which each is true.
static const uint8_t comparisons[OPCODE_COUNT] = {COMPARE(eq, EQUAL),        COMPARE(lg, LESS | MORE),
                                                  COMPARE(lt, LESS),         COMPARE(le, LESS | EQUAL),
                                                  COMPARE(ge, MORE | EQUAL), COMPARE(gt, MORE)};

// The comparison right before a branch on SCC, or NULL.
static const Effects *test_of(const Flow *flow, uint32_t branch) {
    const Step *step = &flow->steps.items[branch];
    OpcodeId id = step->effects->operation.opcode->id;
    if ((id != OP_s_cbranch_scc0 && id != OP_s_cbranch_scc1) || step->is_target || step->offset == 0)
        return NULL;
    const Effects *test = step[-1].effects;
    const Operand *operands = test->operation.operands;
    return comparisons[test->operation.opcode->id] && operands[SLOT_A].kind == OPERAND_SGPR &&
                   operands[SLOT_B].kind == OPERAND_CONSTANT && operands[SLOT_B].value <= LARGEST_SMALL
               ? test
               : NULL;
}

BranchOutcome conditions_decide(const Flow *flow, uint32_t branch, const Assumption *assumption) {
    const Effects *test = test_of(flow, branch);
    if (!test || test->uses[0].first != assumption->subject.first)
        return MAY_BRANCH;
    unsigned orders = comparisons[test->operation.opcode->id];
    int64_t own = orders & IS_SIGNED ? (int64_t)assumption->value : (int64_t)(uint32_t)assumption->value;
    int64_t other = (int64_t)test->operation.operands[SLOT_B].value;
    bool scc = orders & (own < other ? LESS : own == other ? EQUAL : MORE);
    bool wanted = flow->steps.items[branch].effects->operation.opcode->id == OP_s_cbranch_scc1;
    return scc == wanted ? ALWAYS_BRANCHES : NEVER_BRANCHES;
}

size_t conditions_list_cases(Assumption cases[MOST_CASES], const Flow *flow, uint32_t step) {
    const Step *steps = flow->steps.items;
    const Effects *test = NULL;
    uint32_t branch = step;
    while (!test && steps[branch].offset > 0 && !steps[branch].is_target && !steps[branch - 1].calls)
        test = test_of(flow, --branch);
    for (uint32_t between = branch; test && between <= step; between++)
        if (effects_may_write(steps[between].effects, test->uses))
            return 0;
    size_t count = 0;
    for (size_t i = 0; test && i < MOST_CASES; i++) {
        cases[count] = (Assumption){test->uses[0], values[i]};
        count += conditions_decide(flow, branch, &cases[count]) == NEVER_BRANCHES;
    }
    return count;
}
