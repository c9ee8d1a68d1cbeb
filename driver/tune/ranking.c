#include "tune/ranking.h"

#include "base/expression.h"
#include "base/text.h"
#include "gates/excesses.h"
#include "project/index.h"

#include <inttypes.h>

// The figures of a candidate, as an expression reads them.
typedef struct {
    char texts[(size_t)COUNTED_KINDS + RESOURCE_COUNT][sizeof "18446744073709551615"];
} Figures;

static const char *figure_name(size_t index) {
    return index < COUNTED_KINDS ? counted_name((Counted)index)
                                 : resource_name((Resource)(index - COUNTED_KINDS));
}

static const char *find_figure(const void *figures, Bytes name) {
    for (size_t i = 0; i < (size_t)COUNTED_KINDS + RESOURCE_COUNT; i++)
        if (bytes_equal(name, bytes_of_text(figure_name(i))))
            return ((const Figures *)figures)->texts[i];
    return NULL;
}

// Only its form and its names are judged here, so the value does not count.
static bool check_formula(const char *formula, Error *err) {
    Figures ones;
    Buffer guarded = {0}, names = {0};
    for (size_t i = 0; i < COUNT_OF(ones.texts); i++) {
        strcpy(ones.texts[i], "1");
        buffer_printf(&names, "%s%s", i > 0 ? ", " : "", figure_name(i));
    }
    buffer_printf(&guarded, "0 && (%s)", formula);
    int64_t value;
    bool ok = expression_evaluate(&value, buffer_text(&guarded), (Names){find_figure, &ones}, err) ||
              error_context(err, "--by=%s", formula) ||
              error_note(err, "it takes time, or sums and products of: %s", buffer_text(&names));
    err->kind = ok ? err->kind : ERROR_USAGE;
    buffer_free(&guarded);
    buffer_free(&names);
    return ok;
}

bool measure_parse(Measure *measure, const char *text, Error *err) {
    if (text_equal(text, "time"))
        return true;
    strlist_split(&measure->formulas, text, ",");
    if (measure->formulas.count == 0 || measure->formulas.count > MOST_MEASURES)
        return error_usage(err, "--by takes one to %d counts, as in --by=global_lines,lds_conflicts",
                           MOST_MEASURES);
    for (size_t i = 0; i < measure->formulas.count; i++)
        if (!check_formula(measure->formulas.items[i], err))
            return false;
    return true;
}

const Target *candidate_target(const Candidate *candidate) {
    return &candidate->output->recipe->targets->items[candidate->target];
}

bool candidates_compete(const Candidate *a, const Candidate *b) {
    return a->output->recipe == b->output->recipe && a->target == b->target;
}

const char *fate_name(Fate fate) {
    static const char *const names[FATE_COUNT] = {"ok", "failed", "over-budget", "test-failed", "untested"};
    return names[fate];
}

static void find_resources(Candidate *candidate) {
    Bytes rest = output_usage(candidate->output);
    bool is_first = true;
    for (KernelResources usage; resources_next(&usage, &rest);) {
        if (!text_equal(usage.target, target_id(candidate_target(candidate)).text))
            continue;
        for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
            if (is_first ||
                amount_is_worse(resource, usage.amounts[resource], candidate->resources[resource]))
                candidate->resources[resource] = usage.amounts[resource];
        is_first = false;
    }
}

static TrialEntry find_summary(const Candidate *candidate, TrialKind kind) {
    Bytes rest = trial_entries(candidate->output->trials[kind]);
    for (TrialEntry entry; trial_next(&entry, &rest);)
        if (entry.is_summary && candidate->output->first_target + entry.target == candidate->target)
            return entry;
    return (TrialEntry){.text = "its tests did not run"};
}

static void decide_fate(Candidate *candidate, Ranking *ranking, const char *build_error) {
    const Output *output = candidate->output;
    StrList excesses = {0};
    excesses_list(&excesses, output);
    bool is_timed = measure_is_time(ranking->measure);
    candidate->trial = find_summary(candidate, TRIAL_COUNTS);
    if (is_timed &&
        (!budget_limits_counts(&output->recipe->kernel->budget) || candidate->trial.status == TESTS_PASSED))
        candidate->trial = find_summary(candidate, TRIAL_TIMES);
    candidate->fate = !output_is_built(output)                  ? FATE_UNBUILT
                      : excesses.count > 0                      ? FATE_OVER_BUDGET
                      : candidate->trial.status == TESTS_FAILED ? FATE_TEST_FAILED
                      : candidate->trial.status == TESTS_PASSED ? FATE_RANKED
                                                                : FATE_UNTESTED;
    candidate->reason = candidate->fate == FATE_UNBUILT ? (build_error ? build_error : "it was not tried")
                        : candidate->fate == FATE_OVER_BUDGET ? arena_text(&ranking->arena, excesses.items[0])
                        : candidate->fate == FATE_RANKED      ? NULL
                                                              : candidate->trial.text;
    ranking->arena.failed |= excesses.failed;
    strlist_free(&excesses);
}

static bool score(Candidate *candidate, const Measure *measure, Error *err) {
    Figures figures;
    for (size_t i = 0; i < COUNT_OF(figures.texts); i++)
        (void)snprintf(figures.texts[i], sizeof figures.texts[i], "%" PRIu64,
                       i < COUNTED_KINDS ? candidate->trial.counts.of[i]
                                         : candidate->resources[i - COUNTED_KINDS]);
    for (size_t i = 0; i < measure->formulas.count; i++)
        if (!expression_evaluate(&candidate->scores[i], measure->formulas.items[i],
                                 (Names){find_figure, &figures}, err))
            return error_context(err, "--by=%s, for %s", measure->formulas.items[i], candidate->output->name);
    return true;
}

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

// Ties go to the variant with fewer instructions, then to that with less LDS, then to the manifest's first.
static int compare_candidates(const void *left, const void *right) {
    const Candidate *a = left, *b = right;
    if (!candidates_compete(a, b))
        return a->output->recipe != b->output->recipe ? ORDER(a->output->recipe, b->output->recipe)
                                                      : ORDER(a->target, b->target);
    int order = ORDER(a->fate, b->fate);
    if (order == 0 && a->fate == FATE_RANKED) {
        order = ORDER(a->trial.median, b->trial.median);
        for (size_t i = 0; order == 0 && i < MOST_MEASURES; i++)
            order = ORDER(a->scores[i], b->scores[i]);
        order =
            order ? order
                  : ORDER(a->trial.counts.of[COUNTED_INSTRUCTIONS], b->trial.counts.of[COUNTED_INSTRUCTIONS]);
        order = order ? order : ORDER(a->resources[RESOURCE_LDS], b->resources[RESOURCE_LDS]);
    }
    return order ? order : ORDER(a->output, b->output);
}

bool ranking_make(Ranking *ranking, const Variants *variants, const Measure *measure,
                  const char *const *build_errors, Error *err) {
    ranking->measure = measure;
    for (size_t i = 0; i < variants->outputs.count; i++) {
        const Output *output = &variants->outputs.items[i];
        for (size_t k = 0; k < output->target_count; k++) {
            Candidate candidate = {output, .target = output->first_target + k};
            find_resources(&candidate);
            decide_fate(&candidate, ranking, build_errors[i]);
            ranking->fates[candidate.fate]++;
            if ((candidate.fate == FATE_RANKED && !score(&candidate, measure, err)) ||
                !(VECTOR_PUSH(&ranking->candidates, candidate) || error_no_memory(err)))
                return false;
        }
    }
    Candidate *all = ranking->candidates.items;
    if (all)
        qsort(all, ranking->candidates.count, sizeof *all, compare_candidates);
    for (size_t i = 0; all && i < ranking->candidates.count; i++)
        if (all[i].fate == FATE_RANKED)
            all[i].rank = i > 0 && candidates_compete(&all[i - 1], &all[i]) ? all[i - 1].rank + 1 : 1;
    return arena_check(&ranking->arena, err);
}

void ranking_free(Ranking *ranking) {
    VECTOR_FREE(&ranking->candidates);
    arena_free(&ranking->arena);
}
