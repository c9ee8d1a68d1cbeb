#include "harness/report.h"

#include "base/text.h"

static void add_indented(Buffer *out, const char *prefix, Bytes text) {
    Bytes line;
    while (text_next_line(&line, &text)) {
        buffer_printf(out, "    %s", prefix);
        buffer_add_bytes(out, line);
        buffer_add_char(out, '\n');
    }
}

static void add_heading(Buffer *out, const UnitOutcome *unit, const CaseOutcome *test) {
    static const char *const labels[VERDICT_COUNT] = {"PASS", "FAIL", "SKIP"};
    buffer_printf(out, "%s %s", labels[test->verdict], unit->path);
    if (test->line > 0)
        buffer_printf(out, ":%u", test->line);
    if (*unit->target.name)
        buffer_printf(out, " [%s]", target_id(&unit->target).text);
    buffer_printf(out, " %s", test->name);
}

// How many cases from `first` on were skipped or failed for one and the same cause.
static size_t count_alike(const UnitOutcome *unit, size_t first) {
    const CaseOutcome *cases = unit->cases.items;
    size_t end = first + 1;
    while (end < unit->cases.count && cases[first].verdict != VERDICT_PASSED &&
           cases[end].verdict == cases[first].verdict &&
           bytes_equal(buffer_bytes(&cases[end].message), buffer_bytes(&cases[first].message)))
        end++;
    return end - first;
}

static void add_printed(Buffer *out, Bytes printed) {
    enum { MOST_SHOWN = 4096 };
    add_indented(out,
                 "printed: ", (Bytes){printed.data, printed.size < MOST_SHOWN ? printed.size : MOST_SHOWN});
    if (printed.size > MOST_SHOWN)
        buffer_printf(out, "    and %zu more bytes\n", printed.size - MOST_SHOWN);
}

void report_add_unit(Buffer *out, const UnitOutcome *unit, bool verbose) {
    bool show_log = verbose;
    for (size_t i = 0, alike; i < unit->cases.count; i += alike) {
        const CaseOutcome *test = &unit->cases.items[i];
        // Cases that ran are always named one by one.
        alike = verbose || test->seconds > 0 ? 1 : count_alike(unit, i);
        if (test->verdict == VERDICT_PASSED && !verbose)
            continue;
        add_heading(out, unit, test);
        if (alike > 1)
            buffer_printf(out, " (and %zu more)", alike - 1);
        if (test->verdict == VERDICT_SKIPPED) {
            buffer_printf(out, ": %s\n", buffer_text(&test->message));
            continue;
        }
        buffer_add_char(out, '\n');
        add_indented(out, "", buffer_bytes(&test->message));
        add_printed(out, buffer_bytes(&test->printed));
        show_log = true;
    }
    if (show_log)
        add_indented(out, "", buffer_bytes(&unit->log));
}

void report_add_summary(Buffer *out, const Suite *suite, const char *reference) {
    StrList devices = {0};
    bool used_reference = false;
    size_t from_spirv = 0;
    for (size_t i = 0; i < suite->units.count; i++) {
        const UnitOutcome *unit = &suite->units.items[i].outcome;
        if (*unit->device)
            strlist_add_unique(&devices, unit->device);
        used_reference |= unit->used_reference;
        from_spirv += unit->used_spirv;
    }
    for (size_t i = 0; i < devices.count; i++)
        buffer_printf(out, "device: %s\n", devices.items[i]);
    if (from_spirv > 0)
        buffer_printf(out, "compiled from SPIR-V when loaded: %zu of %zu programs\n", from_spirv,
                      suite->units.count);
    if (reference)
        buffer_printf(out, "reference: %s%s\n", reference,
                      used_reference ? "" : " (not used: no OpenCL source ran)");
    buffer_printf(out, "%zu passed, %zu failed, %zu skipped\n", suite->counts[VERDICT_PASSED],
                  suite->counts[VERDICT_FAILED], suite->counts[VERDICT_SKIPPED]);
    strlist_free(&devices);
}
