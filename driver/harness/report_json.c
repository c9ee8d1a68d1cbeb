#include "harness/report.h"

static json_t *case_json(const CaseOutcome *test) {
    return json_pack("{so si ss so so sf}", "name", json_text(test->name), "line", (int)test->line, "status",
                     verdict_name(test->verdict), "message",
                     json_text_unless_empty(buffer_text(&test->message)), "printed",
                     json_text_unless_empty(buffer_text(&test->printed)), "seconds", test->seconds);
}

// Releases the array and gives NULL when memory ran out.
static json_t *append(json_t *array, json_t *item) {
    if (json_array_append_new(array, item) == 0)
        return array;
    json_decref(array);
    return NULL;
}

static json_t *unit_json(const UnitOutcome *unit) {
    json_t *cases = json_array();
    for (size_t i = 0; cases && i < unit->cases.count; i++)
        cases = append(cases, case_json(&unit->cases.items[i]));
    return json_pack("{so so so sb sb so so}", "file", json_text(unit->path), "target",
                     *unit->target.name ? json_text(target_id(&unit->target).text) : json_null(), "device",
                     json_text_unless_empty(unit->device), "used_reference", unit->used_reference,
                     "used_spirv", unit->used_spirv, "log", json_text_unless_empty(buffer_text(&unit->log)),
                     "cases", cases);
}

json_t *report_json(const Suite *suite, const char *toolchain, const char *reference) {
    json_t *programs = json_array();
    for (size_t i = 0; programs && i < suite->units.count; i++)
        programs = append(programs, unit_json(&suite->units.items[i].outcome));
    return json_pack("{si so so sI sI sI so}", "version", 1, "toolchain", json_text(toolchain), "reference",
                     json_text_unless_empty(reference), "passed", (json_int_t)suite->counts[VERDICT_PASSED],
                     "failed", (json_int_t)suite->counts[VERDICT_FAILED], "skipped",
                     (json_int_t)suite->counts[VERDICT_SKIPPED], "programs", programs);
}
