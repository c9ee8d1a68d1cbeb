#include "cli/run/sim_summary.h"

#include "cli/print.h"

#include "base/text.h"

enum { MOST_KERNELS = 10, LONGEST_NAME = 100 };

// From the gravest.
static const struct {
    const char *one, *many;
} kinds[] = {{"fault", "faults"}, {"finding", "findings"}, {"warning", "warnings"}};

static json_int_t number_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "(unnamed)";
}

bool sim_summary_has_errors(const json_t *summary) {
    return number_at(summary, "faults") + number_at(summary, "findings") > 0;
}

static void add_count(Buffer *out, json_int_t count, const char *one, const char *many) {
    buffer_printf(out, "%lld %s", count, count == 1 ? one : many);
}

// For each "PROGRAM, kernel 'NAME'", how many reports of that kind it has.
static json_t *count_by_kernel(const json_t *reports, const char *kind) {
    json_t *counts = json_object();
    for (size_t i = 0; i < json_array_size(reports); i++) {
        const json_t *report = json_array_get(reports, i);
        if (!text_equal(text_at(report, "kind"), kind))
            continue;
        const char *kernel = text_at(report, "kernel");
        Buffer key = {0};
        buffer_printf(&key, "%.*s%s, of %s", LONGEST_NAME, kernel, strlen(kernel) > LONGEST_NAME ? "..." : "",
                      text_at(report, "program"));
        json_object_set_new_nocheck(counts, buffer_text(&key),
                                    json_integer(number_at(counts, buffer_text(&key)) + 1));
        buffer_free(&key);
    }
    return counts;
}

// The programs' own messages may be hidden, as by ctest.
static void add_kernels(Buffer *out, const json_t *reports) {
    size_t lines = 0;
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        json_t *counts = count_by_kernel(reports, kinds[i].one), *count;
        const char *kernel;
        json_object_foreach(counts, kernel, count) {
            if (lines++ >= MOST_KERNELS)
                continue;
            buffer_add_text(out, "  ");
            add_count(out, json_integer_value(count), kinds[i].one, kinds[i].many);
            buffer_printf(out, " in %s\n", kernel);
        }
        json_decref(counts);
    }
    if (lines > MOST_KERNELS)
        buffer_printf(out, "  and %zu more such lines; --summary=FILE writes every report\n",
                      lines - MOST_KERNELS);
}

void sim_summary_print(const json_t *summary, bool always) {
    if (!always && !sim_summary_has_errors(summary) && number_at(summary, "warnings") == 0)
        return;
    Buffer out = {0};
    buffer_add_text(&out, "hsacc: summary: ");
    add_count(&out, number_at(summary, "launches"), "launch", "launches");
    buffer_add_text(&out, " by ");
    add_count(&out, number_at(summary, "processes"), "process", "processes");
    for (size_t i = 0; i < COUNT_OF(kinds); i++) {
        buffer_add_text(&out, i == 0 ? "; " : ", ");
        add_count(&out, number_at(summary, kinds[i].many), kinds[i].one, kinds[i].many);
    }
    buffer_add_char(&out, '\n');
    add_kernels(&out, json_object_get(summary, "reports"));
    (void)fputs(buffer_text(&out), stderr);
    buffer_free(&out);
}
