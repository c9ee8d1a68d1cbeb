#include "harness/report.h"

#include "base/text.h"

#define REPLACEMENT_CHARACTER "\xef\xbf\xbd"

// Fit for an attribute too. What XML cannot hold in any form becomes U+FFFD: bytes that are not UTF-8, most
// control characters, U+FFFE and U+FFFF.
static void add_escaped(Buffer *out, const char *text) {
    json_t *valid = json_text(text);
    out->failed |= !valid;
    for (const char *at = valid ? json_string_value(valid) : ""; *at; at++) {
        if (strchr("<>&\"'\t\n\r", *at)) {
            buffer_printf(out, "&#%d;", *at);
        } else if ((unsigned char)*at < ' ') {
            buffer_add_text(out, REPLACEMENT_CHARACTER);
        } else if (text_starts_with(at, "\xef\xbf\xbe") || text_starts_with(at, "\xef\xbf\xbf")) {
            buffer_add_text(out, REPLACEMENT_CHARACTER);
            at += 2;
        } else {
            buffer_add_char(out, *at);
        }
    }
    json_decref(valid);
}

static void add_attribute(Buffer *out, const char *name, const char *value) {
    buffer_printf(out, " %s=\"", name);
    add_escaped(out, value);
    buffer_add_char(out, '"');
}

static void add_counts(Buffer *out, const size_t counts[VERDICT_COUNT]) {
    buffer_printf(out, " tests=\"%zu\" failures=\"%zu\" errors=\"0\" skipped=\"%zu\">\n",
                  counts[VERDICT_PASSED] + counts[VERDICT_FAILED] + counts[VERDICT_SKIPPED],
                  counts[VERDICT_FAILED], counts[VERDICT_SKIPPED]);
}

static void add_text_element(Buffer *out, const char *indent, const char *tag, const Buffer *text) {
    if (text->size == 0)
        return;
    buffer_printf(out, "%s<%s>", indent, tag);
    add_escaped(out, buffer_text(text));
    buffer_printf(out, "</%s>\n", tag);
}

static void add_verdict(Buffer *out, const CaseOutcome *test) {
    const char *tag = test->verdict == VERDICT_FAILED ? "failure" : "skipped";
    const char *message = buffer_text(&test->message);
    Buffer summary = {0};
    buffer_add(&summary, message, strcspn(message, "\n"));
    buffer_printf(out, "      <%s", tag);
    add_attribute(out, "message", buffer_text(&summary));
    buffer_add_char(out, '>');
    add_escaped(out, message);
    buffer_printf(out, "</%s>\n", tag);
    buffer_free(&summary);
}

static void add_case(Buffer *out, const UnitOutcome *unit, const char *group, const CaseOutcome *test) {
    buffer_add_text(out, "    <testcase");
    add_attribute(out, "classname", group);
    add_attribute(out, "name", test->name);
    add_attribute(out, "file", unit->path);
    buffer_printf(out, " line=\"%u\" time=\"%.6f\">\n", test->line, test->seconds);
    if (test->verdict != VERDICT_PASSED)
        add_verdict(out, test);
    add_text_element(out, "      ", "system-out", &test->printed);
    buffer_add_text(out, "    </testcase>\n");
}

static void add_property(Buffer *out, const char *name, const char *value) {
    buffer_printf(out, "      <property name=\"%s\"", name);
    add_attribute(out, "value", value);
    buffer_add_text(out, "/>\n");
}

static void add_unit(Buffer *out, const UnitOutcome *unit, const char *reference) {
    size_t counts[VERDICT_COUNT] = {0};
    unit_outcome_count(counts, unit);
    Buffer name = {0};
    buffer_add_text(&name, unit->path);
    if (*unit->target.name)
        buffer_printf(&name, " [%s]", target_id(&unit->target).text);
    buffer_add_text(out, "  <testsuite");
    add_attribute(out, "name", buffer_text(&name));
    add_counts(out, counts);
    if (*unit->device) {
        buffer_add_text(out, "    <properties>\n");
        add_property(out, "device", unit->device);
        if (unit->used_spirv)
            add_property(out, "compiled_from", "SPIR-V");
        if (unit->used_reference)
            add_property(out, "reference", reference);
        buffer_add_text(out, "    </properties>\n");
    }
    for (size_t i = 0; i < unit->cases.count; i++)
        add_case(out, unit, buffer_text(&name), &unit->cases.items[i]);
    add_text_element(out, "    ", "system-err", &unit->log);
    buffer_add_text(out, "  </testsuite>\n");
    buffer_free(&name);
}

void report_add_junit(Buffer *out, const Suite *suite, const char *reference) {
    buffer_add_text(out, "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<testsuites name=\"hsacc\"");
    add_counts(out, suite->counts);
    for (size_t i = 0; i < suite->units.count; i++)
        add_unit(out, &suite->units.items[i].outcome, reference);
    buffer_add_text(out, "</testsuites>\n");
}
