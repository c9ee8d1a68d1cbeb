#include "lint/code/search.h"

static void put_aside(Flow *flow, Lead lead) {
    flow->failed |= !VECTOR_PUSH(&flow->leads, lead);
}

static void return_from(Flow *flow, Lead lead) {
    const Step *steps = flow->steps.items;
    bool to_all = lead.caller == NOWHERE;
    uint32_t caller = to_all ? flow->routines.items[steps[lead.step].routine].first_caller : lead.caller;
    for (; caller != NOWHERE; caller = to_all ? steps[caller].next_caller : NOWHERE)
        if (steps[caller].goes_on)
            put_aside(flow, (Lead){caller + 1, lead.count, NOWHERE});
}

// Puts the other ways from a step aside, and says whether the next step is one. Calls are followed one deep.
static inline bool branch_out(Flow *flow, Lead lead, CallPolicy calls) {
    const Step *step = &flow->steps.items[lead.step];
    if (step->calls && calls != CALLS_ARE_BRANCHES) {
        if (calls == CALLS_ARE_FOLLOWED && step->target != NOWHERE && lead.caller == NOWHERE)
            put_aside(flow, (Lead){step->target, lead.count, lead.step});
        return false;
    }
    if (step->target != NOWHERE &&
        (calls != CALLS_END_PATHS || flow->steps.items[step->target].routine == step->routine))
        put_aside(flow, (Lead){step->target, lead.count, lead.caller});
    else if (step->returns && calls == CALLS_ARE_FOLLOWED)
        return_from(flow, lead);
    return step->goes_on;
}

static void begin(Flow *flow) {
    if (++flow->searches != 0)
        return;
    for (size_t i = 0; i < flow->steps.count; i++)
        flow->steps.items[i].search = 0;
    flow->searches = 1;
}

void search_after(Flow *flow, uint32_t start, CallPolicy calls, SearchVisitor *visit, void *context) {
    begin(flow);
    Lead lead = {start, 0, NOWHERE};
    for (bool is_open = true;;) {
        if (is_open && branch_out(flow, lead, calls))
            lead.step++;
        else if (flow->leads.count > 0)
            lead = flow->leads.items[--flow->leads.count];
        else
            return;
        Step *step = &flow->steps.items[lead.step];
        is_open = step->search != flow->searches || lead.count < step->count;
        if (is_open) {
            step->search = flow->searches;
            step->count = lead.count;
            lead.count = visit(context, lead.step, lead.count);
            is_open = lead.count != SEARCH_ENDS;
        }
    }
}
