// Registers that are used while a load may still be filling them. From each load, the search counts the later
// operations of its queue, until a wait allows no more than those to be under way.
#include "base/os/interrupt.h"
#include "isa/integer_math.h"
#include "lint/code/search.h"
#include "lint/rules/rules.h"

// The worst that is known of a use.
typedef struct {
    const Use *use; // or NULL
    uint32_t load;
    unsigned later;
} EarlyUse;

typedef struct {
    const Step *steps;
    EarlyUse *found; // by step, from `base`
    uint32_t base;
    unsigned generation;
    // Of the load at hand.
    uint32_t load;
    const Counting *counting;
    const Use *result;
    uint64_t result_bits;
    unsigned limit;
    bool is_trial, has_found; // a trial ends at the first early use, and notes nothing else
} Search;

// A flat access counts as a global one, since only its address could tell that it needs the other wait too.
// From gfx10 it also keeps its place among LDS accesses.
static bool joins_queue(const Search *search, const Counting *other) {
    const Counting *own = search->counting;
    if (own->is_sample || own->queue == QUEUE_UNORDERED)
        return own->is_sample && other->is_sample;
    return other->queue == own->queue ||
           (own->queue == QUEUE_LDS && other->is_flat && search->generation >= 10);
}

static bool is_finished(const Search *search, const Counting *wait, unsigned later) {
    if (search->counting->is_sample)
        return wait->allowed_samples <= later;
    return wait->waits && wait->allowed[search->counting->queue] <= later;
}

// The later load of one queue lands later.
static const Use *find_early_use(const Search *search, const Effects *effects) {
    for (const Use *use = effects->uses; use < effects->uses + effects->use_count; use++)
        if (uses_overlap(use, search->result) && use->halves & search->result->halves &&
            !(use->role == AS_RESULT && joins_queue(search, &effects->counting)))
            return use;
    return NULL;
}

static unsigned visit(void *context, uint32_t index, unsigned later) {
    Search *search = context;
    const Effects *effects = search->steps[index].effects;
    const Use *use = effects->touched & search->result_bits ? find_early_use(search, effects) : NULL;
    search->has_found |= use != NULL;
    if (search->is_trial && search->has_found)
        return SEARCH_ENDS;
    if (use) {
        EarlyUse *worst = &search->found[index - search->base];
        if (!worst->use || later < worst->later)
            *worst = (EarlyUse){use, search->load, later};
        return SEARCH_ENDS; // the uses after it lack the same wait
    }
    if (is_finished(search, &effects->counting, later))
        return SEARCH_ENDS;
    // An instruction that is not known may be one of the queue.
    later += joins_queue(search, &effects->counting) ||
             (!effects_are_known(effects) && search->counting->queue != QUEUE_UNORDERED);
    return later < search->limit ? later : SEARCH_ENDS;
}

static void search_load(Flow *flow, Search *search, uint32_t index) {
    const Effects *effects = search->steps[index].effects;
    search->load = index;
    search->counting = &effects->counting;
    search->result = effects_result(effects);
    if (!search->result || (effects->counting.queue == QUEUE_NONE && !effects->counting.is_sample))
        return;
    search->result_bits = use_bits(search->result);
    search->limit = counter_limit(effects->counting.is_sample ? QUEUE_VECTOR : effects->counting.queue,
                                  search->generation);
    search->is_trial = true;
    search->has_found = false;
    Quest quest = {CALLS_ARE_FOLLOWED, visit, search, NULL};
    search_after(flow, index, &quest);
    if (!search->has_found)
        return;
    search->is_trial = false;
    Assumption cases[MOST_CASES];
    size_t count = conditions_list_cases(cases, flow, index);
    for (size_t i = 0; i < GREATER(count, 1); i++) {
        quest.assumption = count > 0 ? &cases[i] : NULL;
        search_after(flow, index, &quest);
    }
}

static bool report(Linter *linter, const EarlyUse *found, uint32_t index) {
    const Effects *load = linter->flow.steps.items[found->load].effects;
    unsigned generation = linter->chip.machine.generation;
    const char *counter =
        load->counting.is_sample ? "samplecnt" : counter_name(load->counting.queue, generation);
    const char *cure =
        generation >= 12
            ? arena_printf(&linter->words, "put 's_wait_%s %u' before the second", counter, found->later)
            : arena_printf(&linter->words, "put 's_waitcnt %s(%u)' before the second", counter, found->later);
    return linter_report(linter, (Subject){LINT_LOAD_WAIT, NULL, index, found->load}, cure,
                         "%s is %s before the wait for its load",
                         register_name(&linter->words, GREATER(found->use->first, load->uses->first)),
                         found->use->role == AS_RESULT ? "overwritten" : "read");
}

bool check_load_waits(Linter *linter, uint32_t first) {
    Flow *flow = &linter->flow;
    if (!linter_wants(linter, LINT_LOAD_WAIT))
        return true;
    Search search = {.steps = flow->steps.items,
                     .found = calloc(flow->steps.count - first, sizeof *search.found),
                     .base = first,
                     .generation = linter->chip.machine.generation};
    bool ok = search.found || error_no_memory(linter->err);
    for (uint32_t index = first; ok && index < flow->steps.count; index++) {
        if (search.steps[index].is_reached)
            search_load(flow, &search, index);
        ok = interrupt_check(linter->err);
    }
    for (uint32_t index = first; ok && index < flow->steps.count; index++)
        ok = !search.found[index - first].use || report(linter, &search.found[index - first], index);
    free(search.found);
    return ok;
}
