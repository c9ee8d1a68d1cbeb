#include "build_gates.h"

#include "device_flag.h"
#include "print.h"

#include "base/file.h"
#include "base/path.h"
#include "harness/report.h"
#include "inspect/input_files.h"
#include "project/index.h"
#include "project/variant_tests.h"

#include <stdio.h>

static bool set_timeout(void *context, const Flag *flag, const char *value, Error *err) {
    Gates *gates = context;
    gates->has_timeout = true;
    return flag_set_seconds(context, flag, value, err);
}

#define AT(field) offsetof(Gates, field)

const Flag gate_flags[] = {
    {"--csv", FLAG_ALONE, flag_set_true, AT(csv), NULL, "also write index.csv, for a spreadsheet"},
    {"--baseline", FLAG_EQUALS, flag_set_text, AT(baseline_path), "INDEX",
     "report what got worse since this index.json"},
    {"--test", FLAG_ALONE, flag_set_true, AT(test), NULL, "run each output's tests"},
    {"--timeout", FLAG_EQUALS, set_timeout, AT(timeout_seconds), "SECONDS",
     "for each test case; the default is 60, and 0 is no limit"},
    DEVICE_FLAG(AT(device)),
    {"--junit", FLAG_EQUALS, flag_set_text, AT(junit), "FILE", "write the tests' results as JUnit XML"},
    {0},
};

static bool check_junit_path(const Gates *gates, const Manifest *manifest, Error *err) {
    StrList inputs = {0};
    strlist_add(&inputs, manifest->top.file);
    for (size_t i = 0; i < manifest->kernels.count; i++)
        for (size_t k = 0; k < manifest->kernels.items[i].flags.inputs.count; k++)
            strlist_add(&inputs, manifest->kernels.items[i].flags.inputs.items[k].path);
    for (size_t i = 0; i < gates->suite.files.count; i++)
        STRLIST_ADD(&inputs, gates->suite.files.items[i].path, gates->suite.files.items[i].built);
    bool ok = input_check_not_overwritten(&inputs, gates->junit, err) ||
              error_usage(err, "--junit would overwrite '%s', which the tests need", gates->junit);
    strlist_free(&inputs);
    return ok;
}

static bool prepare_tests(Gates *gates, const Variants *variants, const char *folder, Error *err) {
    StrList untested = {0};
    bool ok = device_flag_check(gates->device, err) &&
              variant_tests_add(&gates->suite, &untested, variants, folder, err) &&
              (!gates->junit || check_junit_path(gates, &variants->manifest, err));
    for (size_t i = 0; ok && i < untested.count; i++)
        print_note("%s has no tests", untested.items[i]);
    strlist_free(&untested);
    return ok;
}

bool gates_prepare(Gates *gates, const Variants *variants, const char *folder, Error *err) {
    // A check settles the device, so this sees those flags too.
    if (!check_flags_settle(&gates->device, &gates->checking, err))
        return false;
    if (!gates->test && (gates->junit || gates->has_timeout || gates->device != CHOOSE_AUTO))
        return error_usage(err, "--check, --device, --junit, --schedule and --timeout need --test");
    return (!gates->baseline_path || baseline_read(&gates->baseline, gates->baseline_path, err)) &&
           (!gates->test || prepare_tests(gates, variants, folder, err));
}

// One that is there is kept up to date, so that it never contradicts the index.
static bool write_csv(const Gates *gates, const Variants *variants, const char *folder, Error *err) {
    Arena arena = {0};
    Buffer table = {0};
    const char *path = path_join(&arena, folder, INDEX_CSV_FILE_NAME);
    bool ok = arena_check(&arena, err);
    if (ok && (gates->csv || file_exists(path))) {
        index_add_csv(&table, variants);
        ok = buffer_check(&table, err) && file_write(path, buffer_bytes(&table), err);
    }
    buffer_free(&table);
    arena_free(&arena);
    return ok;
}

static bool print_comparison(const Baseline *baseline, const Variants *variants, Error *err) {
    StrList lines = {0};
    bool ok = baseline_compare(&lines, baseline, variants, err);
    for (size_t i = 0; ok && i < lines.count; i++)
        print_line("%s", lines.items[i]);
    (void)fflush(stdout);
    strlist_free(&lines);
    return ok;
}

static void print_excess(const Output *output, const KernelResources *usage, Resource resource) {
    Error excess;
    (void)error_set(&excess, "%s: %s [%s] has %s %u%s, and %s is %u", output->name, usage->kernel,
                    usage->target, resource_name(resource), usage->amounts[resource],
                    resource == RESOURCE_SCRATCH && usage->uses_dynamic_stack ? " plus a dynamic stack" : "",
                    budget_key(resource), output->recipe->kernel->budget.limits[resource]);
    print_error(&excess);
}

// Gives the number of outputs that are over budget.
static size_t print_excesses(const Variants *variants) {
    size_t count = 0;
    for (size_t i = 0; i < variants->outputs.count; i++) {
        const Output *output = &variants->outputs.items[i];
        const Budget *budget = &output->recipe->kernel->budget;
        Bytes rest = output_usage(output);
        count += !budget_holds(budget, rest);
        for (KernelResources usage; resources_next(&usage, &rest);)
            for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
                if (budget_is_broken(budget, &usage, resource))
                    print_excess(output, &usage, resource);
    }
    return count;
}

// main reports a failed write to standard output.
static void print_unit(void *context, const UnitOutcome *unit) {
    const Options *options = context;
    Buffer text = {0};
    report_add_unit(&text, unit, options->verbose);
    (void)fputs(buffer_text(&text), stdout);
    (void)fflush(stdout);
    buffer_free(&text);
}

static bool report_tests(const Gates *gates, Error *err) {
    Buffer text = {0};
    report_add_summary(&text, &gates->suite, NULL);
    bool ok = buffer_check(&text, err) && print_output(buffer_bytes(&text), err);
    if (ok && gates->junit) {
        buffer_truncate(&text, 0);
        report_add_junit(&text, &gates->suite, NULL);
        ok = buffer_check(&text, err) && file_write(gates->junit, buffer_bytes(&text), err);
    }
    buffer_free(&text);
    return ok;
}

static bool run_tests(Gates *gates, const Variants *variants, const Options *command, Error *err) {
    Options options = *command; // borrows; each output brings its own targets
    options.targets = (TargetList){0};
    const SuiteObserver observer = {.unit_done = print_unit, .context = &options};
    const RunSettings run = {.options = &options,
                             .toolset = variants->toolset,
                             .device = gates->device,
                             .checks = gates->checking.checks,
                             .timeout_seconds =
                                 gates->has_timeout ? gates->timeout_seconds : (double)DEFAULT_TEST_SECONDS};
    if (!suite_run(&gates->suite, &run, &options.targets, &observer, err) || !report_tests(gates, err))
        return false;
    const size_t *counts = gates->suite.counts;
    if (counts[VERDICT_FAILED] > 0)
        return error_set(err, "%zu of %zu tests failed", counts[VERDICT_FAILED],
                         counts[VERDICT_FAILED] + counts[VERDICT_PASSED]);
    return counts[VERDICT_PASSED] > 0 || error_set(err, "no test ran: all were skipped");
}

static bool all_are_built(const Variants *variants) {
    for (size_t i = 0; i < variants->outputs.count; i++)
        if (!output_is_built(&variants->outputs.items[i]))
            return false;
    return true;
}

bool gates_pass(Gates *gates, const Variants *variants, const Options *command, const char *folder,
                Error *err) {
    if (!write_csv(gates, variants, folder, err) ||
        (gates->baseline_path && !print_comparison(&gates->baseline, variants, err)))
        return false;
    size_t over_budget = print_excesses(variants);
    if (!all_are_built(variants)) // the caller tells that
        return true;
    return (!gates->test || run_tests(gates, variants, command, err)) &&
           (over_budget == 0 ||
            error_set(err, "%zu of %zu outputs are over budget", over_budget, variants->outputs.count));
}

void gates_free(Gates *gates) {
    baseline_free(&gates->baseline);
    suite_free(&gates->suite);
}
