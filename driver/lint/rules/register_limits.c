// Registers beyond those that the descriptor gives to a wave. The hardware drops a write to one, and reads
// register 0 in its place.
#include "lint/rules/allotment.h"
#include "lint/rules/rules.h"

enum { NUMBERED_SGPRS = 102 }; // those after them have names, such as flat_scratch

typedef struct {
    unsigned count; // one more than the highest number
    uint32_t step;  // the first to use that
} Highest;

typedef struct {
    Highest vgprs, agprs, sgprs;
    bool has_vcc;
} Demand;

static void raise_to(Highest *highest, unsigned count, uint32_t step) {
    if (count > highest->count)
        *highest = (Highest){count, step};
}

static void add_demand(Demand *demand, const Flow *flow, const Routine *routine) {
    for (uint32_t index = routine->first; index < routine->end; index++) {
        const Step *step = &flow->steps.items[index];
        for (unsigned i = 0; step->is_reached && i < step->effects->use_count; i++) {
            const Use *use = &step->effects->uses[i];
            unsigned end = use->first + use->count;
            if (use->file == IN_VGPR)
                raise_to(&demand->vgprs, end, index);
            else if (use->file == IN_AGPR)
                raise_to(&demand->agprs, end - FIRST_AGPR, index);
            else if (use->file == IN_SGPR && end - FIRST_SCALAR <= NUMBERED_SGPRS)
                raise_to(&demand->sgprs, end - FIRST_SCALAR, index);
            demand->has_vcc |= use->file == IN_VCC;
        }
    }
}

// Of a routine and all that it may enter.
static bool measure(Demand *demand, const Flow *flow, const Routine *start) {
    uint32_t *order = malloc(flow->routines.count * sizeof *order);
    bool *is_listed = calloc(flow->routines.count, sizeof *is_listed);
    size_t count = order && is_listed ? 1 : 0;
    if (count > 0) {
        order[0] = (uint32_t)(start - flow->routines.items);
        is_listed[order[0]] = true;
    }
    for (size_t i = 0; i < count; i++) {
        const Routine *routine = &flow->routines.items[order[i]];
        add_demand(demand, flow, routine);
        for (uint32_t k = routine->first_mention; k < routine->end_mention; k++) {
            const Mention *mention = &flow->mentions.items[k];
            uint32_t callee = flow->routine_of[mention->function];
            if (callee != NOWHERE && !is_listed[callee] && flow->steps.items[mention->step].is_reached &&
                flow_may_enter(flow, routine, mention)) {
                is_listed[callee] = true;
                order[count++] = callee;
            }
        }
    }
    free(is_listed);
    free(order);
    return count > 0;
}

static const char *vector_cure(Linter *linter, const Demand *demand) {
    unsigned vgprs = demand->vgprs.count, agprs = demand->agprs.count;
    if (!(linter->chip.family & FROM_CDNA2))
        return arena_printf(&linter->words, "raise .amdhsa_next_free_vgpr to %u",
                            vgprs > agprs ? vgprs : agprs);
    unsigned first_agpr = (unsigned)align_up(vgprs > 0 ? vgprs : 1, 4);
    return arena_printf(&linter->words, "set .amdhsa_accum_offset to %u and .amdhsa_next_free_vgpr to %u",
                        first_agpr, first_agpr + agprs);
}

static bool check_vector(Linter *linter, const LintKernel *kernel, const Demand *demand, bool of_agprs) {
    Allotment given = allotment_of(kernel, &linter->chip);
    Highest used = of_agprs ? demand->agprs : demand->vgprs;
    unsigned limit = of_agprs ? given.agprs : given.vgprs;
    return used.count <= limit ||
           linter_report(linter, about_kernel(LINT_VGPR_LIMIT, kernel, used.step),
                         vector_cure(linter, demand),
                         "%c%u is used, but the descriptor of '%s' gives a wave %u %s", of_agprs ? 'a' : 'v',
                         used.count - 1, kernel->function->name, limit, of_agprs ? "AGPRs" : "VGPRs");
}

static bool check_scalar(Linter *linter, const LintKernel *kernel, const Demand *demand) {
    unsigned limit = allotment_of(kernel, &linter->chip).sgprs, used = demand->sgprs.count;
    return limit == 0 || used + (demand->has_vcc ? 2 : 0) <= limit ||
           linter_report(linter, about_kernel(LINT_SGPR_LIMIT, kernel, demand->sgprs.step),
                         arena_printf(&linter->words, "raise .amdhsa_next_free_sgpr to %u%s", used,
                                      demand->has_vcc ? ", and leave .amdhsa_reserve_vcc on" : ""),
                         "s%u is used, but the descriptor of '%s' gives a wave %u SGPRs%s", used - 1,
                         kernel->function->name, limit,
                         demand->has_vcc ? ", of which the last two are VCC" : "");
}

bool check_register_limits(Linter *linter, const LintKernel *kernel, const Routine *routine) {
    Demand demand = {0};
    return (measure(&demand, &linter->flow, routine) || error_no_memory(linter->err)) &&
           check_vector(linter, kernel, &demand, false) && check_vector(linter, kernel, &demand, true) &&
           check_scalar(linter, kernel, &demand);
}
