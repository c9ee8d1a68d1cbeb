#include "harness/outcome.h"

const char *verdict_name(Verdict verdict) {
    static const char *const names[VERDICT_COUNT] = {"passed", "failed", "skipped"};
    return names[verdict];
}

void unit_outcome_count(size_t counts[VERDICT_COUNT], const UnitOutcome *unit) {
    for (size_t i = 0; i < unit->cases.count; i++)
        counts[unit->cases.items[i].verdict]++;
}

void unit_outcome_free(UnitOutcome *unit) {
    for (size_t i = 0; i < unit->cases.count; i++) {
        CaseOutcome *outcome = &unit->cases.items[i];
        buffer_free(&outcome->message);
        buffer_free(&outcome->printed);
        for (size_t k = 0; k < outcome->outputs.count; k++)
            buffer_free(&outcome->outputs.items[k].content);
        VECTOR_FREE(&outcome->outputs);
    }
    VECTOR_FREE(&unit->cases);
    buffer_free(&unit->log);
}

void case_outcome_skip(CaseOutcome *outcome, const char *reason) {
    outcome->verdict = VERDICT_SKIPPED;
    buffer_truncate(&outcome->message, 0);
    buffer_add_text(&outcome->message, reason);
}

void case_outcome_fail(CaseOutcome *outcome, const Error *cause) {
    outcome->verdict = VERDICT_FAILED;
    buffer_truncate(&outcome->message, 0);
    buffer_printf(&outcome->message, "%s%s%s", cause->message, *cause->note ? "\n" : "", cause->note);
}
