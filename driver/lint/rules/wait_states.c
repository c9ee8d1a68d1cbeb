// Pairs of instructions that the hardware does not keep apart by itself.
#include "isa/integer_math.h"
#include "lint/code/search.h"
#include "lint/rules/rules.h"

enum { PASS_LENGTHS = 4, LONGEST_NOP = 8 };

typedef struct {
    LintRule rule;
    unsigned chips, files;
    Traits first, first_is_not, second, second_is_not;
    unsigned first_roles, second_roles;
    uint8_t states[PASS_LENGTHS];
    enum { ANY_PAIR, SAME_REGISTERS, OTHER_REGISTERS, OTHER_OPCODE } only;
    bool counts_only_vector; // instructions, and not wait states
} WaitRow;

#define ALWAYS(count) PASSES(count, count, count, count)
#define PASSES(two, four, eight, sixteen)                                                                    \
    .states[0] = (two), .states[1] = (four), .states[2] = (eight), .states[3] = (sixteen)
static const WaitRow rows[] = {
#define ROW(name, of_chips, of_files, one, its_roles, other, the_others_roles, ...)                          \
    {.rule = LINT_##name##_WAIT,                                                                             \
     .chips = (of_chips),                                                                                    \
     .files = (of_files),                                                                                    \
     .first = (one),                                                                                         \
     .first_roles = (its_roles),                                                                             \
     .second = (other),                                                                                      \
     .second_roles = (the_others_roles),                                                                     \
     __VA_ARGS__},
#include "lint/rules/wait_states.def"
#undef ROW
};

// The worst that is known of a second instruction.
typedef struct {
    const WaitRow *row; // or NULL
    const Use *first_use, *second_use;
    uint32_t first;
    uint8_t needed, missing;
} Shortfall;

typedef struct {
    const Step *steps;
    Shortfall *shortfalls; // by step, from `base`
    uint32_t base;
    Shortfall pair; // that is sought
} Search;

static const Use *find_conflict(const Search *search, const Effects *second) {
    const WaitRow *row = search->pair.row;
    const Use *own = search->pair.first_use;
    if (row->only == OTHER_OPCODE &&
        second->operation.opcode == search->steps[search->pair.first].effects->operation.opcode)
        return NULL;
    for (const Use *use = second->uses; use < second->uses + second->use_count; use++) {
        bool is_same = use->first == own->first && use->count == own->count;
        if (use->role & row->second_roles && uses_overlap(use, own) &&
            row->only != (is_same ? OTHER_REGISTERS : SAME_REGISTERS))
            return use;
    }
    return NULL;
}

// Later instructions then depend on that one.
static bool is_replaced(const Use *own, const Effects *effects) {
    const Use *result = effects_result(effects);
    return result && own && own->role == AS_RESULT && result->halves == BOTH_HALVES &&
           result->first <= own->first && own->first + own->count <= result->first + result->count;
}

static unsigned visit(void *context, uint32_t index, unsigned elapsed) {
    Search *search = context;
    const Shortfall *pair = &search->pair;
    const Effects *effects = search->steps[index].effects;
    if (effects->traits & pair->row->second && !(effects->traits & pair->row->second_is_not)) {
        Shortfall *worst = &search->shortfalls[index - search->base];
        const Use *use = pair->first_use ? find_conflict(search, effects) : NULL;
        if ((use || !pair->first_use) && pair->needed - elapsed > worst->missing) {
            *worst = *pair;
            worst->second_use = use;
            worst->missing = (uint8_t)(pair->needed - elapsed);
        }
    }
    elapsed += !pair->row->counts_only_vector
                   ? effects->wait_states
                   : effects->traits & (ANY_VALU | IS_VECTOR_NOP) || !effects_are_known(effects);
    return elapsed >= pair->needed || is_replaced(pair->first_use, effects) ? SEARCH_ENDS : elapsed;
}

static void search_row(Flow *flow, Search *search, const WaitRow *row, uint32_t first) {
    const Effects *effects = flow->steps.items[first].effects;
    uint8_t needed = row->states[effects->passes ? __builtin_ctz(effects->passes) - 1 : 0];
    search->pair = (Shortfall){.row = row, .first = first, .needed = needed};
    if (row->files == 0)
        search_after(flow, first, &(Quest){CALLS_END_PATHS, visit, search, NULL});
    for (const Use *use = effects->uses; needed > 0 && use < effects->uses + effects->use_count; use++) {
        search->pair.first_use = use;
        if (use->role & row->first_roles && use->file & row->files)
            search_after(flow, first, &(Quest){CALLS_END_PATHS, visit, search, NULL});
    }
}

static void search_routine(Linter *linter, Search *search, const Routine *routine) {
    const WaitRow *chosen[COUNT_OF(rows)];
    size_t count = 0;
    for (const WaitRow *row = rows; row < rows + COUNT_OF(rows); row++)
        if (row->chips & linter->chip.family && linter_wants(linter, row->rule) &&
            routine->traits & row->first && routine->traits & row->second)
            chosen[count++] = row;
    for (uint32_t index = routine->first; index < routine->end; index++) {
        Traits traits = search->steps[index].is_reached ? search->steps[index].effects->traits : 0;
        for (size_t i = 0; i < count; i++)
            if (traits & chosen[i]->first && !(traits & chosen[i]->first_is_not))
                search_row(&linter->flow, search, chosen[i], index);
    }
}

static const char *nops_for(Arena *arena, unsigned states) {
    const char *text = "";
    for (; states > LONGEST_NOP; states -= LONGEST_NOP)
        text = arena_printf(arena, "%s's_nop %d' and ", text, LONGEST_NOP - 1);
    return arena_printf(arena, "%s's_nop %u'", text, states - 1);
}

static const char *describe(Arena *arena, const Shortfall *found) {
    if (!found->first_use)
        return "a vector instruction follows a write of MODE.vskip";
    bool was_written = found->first_use->role == AS_RESULT, is_written = found->second_use->role == AS_RESULT;
    return arena_printf(arena, "%s is %s after it is %s",
                        register_name(arena, GREATER(found->first_use->first, found->second_use->first)),
                        is_written ? "overwritten" : "read", was_written ? "written" : "read");
}

static bool report(Linter *linter, const Shortfall *found, uint32_t second) {
    Arena *words = &linter->words;
    Subject subject = {found->row->rule, NULL, second, found->first};
    if (found->row->counts_only_vector)
        return linter_report(linter, subject, "put 'v_nop' or an independent vector instruction between them",
                             "%s, with no vector instruction between", describe(words, found));
    const char *cure = arena_printf(words, "put %s before the second, or move independent instructions there",
                                    nops_for(words, found->missing));
    return linter_report(linter, subject, cure, "%s, with %d of the %d wait states that this needs",
                         describe(words, found), found->needed - found->missing, found->needed);
}

bool check_wait_states(Linter *linter, uint32_t first) {
    Flow *flow = &linter->flow;
    Search search = {.steps = flow->steps.items,
                     .shortfalls = calloc(flow->steps.count - first, sizeof *search.shortfalls),
                     .base = first};
    if (!search.shortfalls)
        return error_no_memory(linter->err);
    for (size_t i = search.steps[first].routine; i < flow->routines.count; i++)
        search_routine(linter, &search, &flow->routines.items[i]);
    bool ok = true;
    for (uint32_t index = first; ok && index < flow->steps.count; index++)
        ok =
            !search.shortfalls[index - first].row || report(linter, &search.shortfalls[index - first], index);
    free(search.shortfalls);
    return ok;
}
