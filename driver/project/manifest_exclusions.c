// Finding the variants that a matrix's exclusions leave out, without trying each rule on each variant.
//
// The variants that agree on the first axes form a run. The rules for a run are sorted by the value that they
// ask of its next axis, and each group goes on to that value's part. Those that ask nothing of it are worked
// out for one part, and repeated. So a rule costs the combinations that its lists spell out, and not the
// variants that it matches.

#include "project/manifest.h"

typedef struct {
    const Condition *left; // what the run's variants have yet to meet
    size_t choice;
} Rule;

typedef VECTOR(Rule) Rules;

static bool mark(bool *run, size_t size, const Rule *rules, size_t count);

// The length of the runs in which the rule's next axis goes through its values once.
static size_t period_of(const Rule *rule) {
    return rule->left->axis->stride * rule->left->axis->count;
}

static int compare_rules(const void *left, const void *right) {
    size_t a = ((const Rule *)left)->choice, b = ((const Rule *)right)->choice;
    return (a > b) - (a < b);
}

static bool mark_repeating(bool *run, size_t size, size_t period, const Rules *rules) {
    bool *pattern = calloc(period, sizeof *pattern);
    bool ok = pattern && mark(pattern, period, rules->items, rules->count);
    for (size_t start = 0; ok && start < size; start += period)
        for (size_t i = 0; i < period; i++)
            run[start + i] |= pattern[i];
    free(pattern);
    return ok;
}

static bool mark_parts(bool *run, size_t stride, Rules *rules) {
    qsort(rules->items, rules->count, sizeof *rules->items, compare_rules);
    for (size_t first = 0, end = 0; first < rules->count; first = end) {
        size_t choice = rules->items[first].choice;
        while (end < rules->count && rules->items[end].choice == choice)
            end++;
        if (!mark(run + choice * stride, stride, &rules->items[first], end - first))
            return false;
    }
    return true;
}

// False when memory ran out. Each call at least halves the run, so they nest 20 deep at most.
static bool mark(bool *run, size_t size, const Rule *rules, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!rules[i].left->axis) {
            memset(run, true, size);
            return true;
        }
    }
    Rules by_value = {0}, later = {0};
    size_t stride = 0, period = 0;
    bool ok = true;
    for (const Rule *rule = rules; ok && rule < rules + count; rule++) {
        if (period_of(rule) < size) {
            period = period_of(rule) > period ? period_of(rule) : period;
            ok = VECTOR_PUSH(&later, *rule);
            continue;
        }
        stride = rule->left->axis->stride;
        for (size_t i = 0; ok && i < rule->left->count; i++)
            ok = VECTOR_PUSH(&by_value, (Rule){rule->left + 1, rule->left->choices[i]});
    }
    ok = ok && (period == 0 || mark_repeating(run, size, period, &later)) &&
         (by_value.count == 0 || mark_parts(run, stride, &by_value));
    VECTOR_FREE(&by_value);
    VECTOR_FREE(&later);
    return ok;
}

bool *matrix_find_excluded(const Matrix *matrix, Error *err) {
    size_t count = matrix->exclusions.count;
    bool *excluded = calloc(matrix->size, sizeof *excluded);
    Rule *rules = calloc(count + 1, sizeof *rules);
    for (size_t i = 0; rules && i < count; i++)
        rules[i].left = matrix->exclusions.items[i];
    bool ok = excluded && rules && mark(excluded, matrix->size, rules, count);
    free(rules);
    if (ok)
        return excluded;
    free(excluded);
    (void)error_no_memory(err);
    return NULL;
}
