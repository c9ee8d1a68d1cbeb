#include "lint/code/conditions.h"

enum { LESS = 1, EQUAL = 2, MORE = 4, IS_SIGNED = 8, LARGEST_SMALL = 3, FURTHEST_TEST = 16 };

// Each small number, and one that stands for all the larger or all the negative ones.
static const int32_t values[MOST_CASES] = {0, 1, 2, LARGEST_SMALL, INT32_MAX, -1};

#define COMPARE(name, orders)                                                                                \
    [OP_s_cmp_##name##_u32] = (orders), [OP_s_cmpk_##name##_u32] = (orders),                                 \
    [OP_s_cmp_##name##_i32] = (orders) | IS_SIGNED, [OP_s_cmpk_##name##_i32] = (orders) | IS_SIGNED
// The orders for which each is true.
static const uint8_t comparisons[OPCODE_COUNT] = {COMPARE(eq, EQUAL),        COMPARE(lg, LESS | MORE),
                                                  COMPARE(lt, LESS),         COMPARE(le, LESS | EQUAL),
                                                  COMPARE(ge, MORE | EQUAL), COMPARE(gt, MORE)};

static bool comes_only_from_above(const Step *step) {
    return step->offset > 0 && !step->is_target && !step[-1].calls;
}

static bool is_written_in(const Step *first, const Step *end, const Use *subject) {
    for (const Step *step = first; step < end; step++)
        if (effects_may_write(step->effects, subject))
            return true;
    return false;
}

// The comparison that decides a branch on SCC, if it stands shortly before and its register stays; or NULL.
static const Effects *test_of(const Flow *flow, uint32_t index) {
    const Step *branch = &flow->steps.items[index], *step = branch;
    OpcodeId id = branch->effects->operation.opcode->id;
    if (id != OP_s_cbranch_scc0 && id != OP_s_cbranch_scc1)
        return NULL;
    while (!(step->effects->operation.flags & WRITES_SCC) && branch - step < FURTHEST_TEST &&
           comes_only_from_above(step))
        step--;
    const Operation *test = &step->effects->operation;
    const Operand *number = &test->operands[SLOT_B];
    return comparisons[test->opcode->id] && test->operands[SLOT_A].kind == OPERAND_SGPR &&
                   number->kind == OPERAND_CONSTANT && number->value <= LARGEST_SMALL &&
                   !is_written_in(step, branch, step->effects->uses)
               ? step->effects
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
    while (!test && comes_only_from_above(&steps[branch]))
        test = test_of(flow, --branch);
    if (!test || is_written_in(&steps[branch], &steps[step + 1], test->uses))
        return 0;
    size_t count = 0;
    for (size_t i = 0; i < MOST_CASES; i++) {
        cases[count] = (Assumption){test->uses[0], values[i]};
        count += conditions_decide(flow, branch, &cases[count]) == NEVER_BRANCHES;
    }
    return count;
}
