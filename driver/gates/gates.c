#include "gates/gates.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "gates/variant_tests.h"
#include "harness/report.h"
#include "project/index.h"

static bool check_junit_path(const Gates *gates, const Manifest *manifest, Error *err) {
    StrList inputs = {0};
    strlist_add(&inputs, manifest->top.file);
    for (size_t i = 0; i < manifest->kernels.count; i++)
        for (size_t k = 0; k < manifest->kernels.items[i].flags.inputs.count; k++)
            strlist_add(&inputs, manifest->kernels.items[i].flags.inputs.items[k].path);
    for (size_t i = 0; i < gates->suite.files.count; i++)
        STRLIST_ADD(&inputs, gates->suite.files.items[i].path, gates->suite.files.items[i].built);
    bool ok = file_check_not_overwritten(&inputs, gates->junit, err) ||
              error_usage(err, "--junit would overwrite '%s', which the tests need", gates->junit);
    strlist_free(&inputs);
    return ok;
}

static bool prepare_tests(Gates *gates, const Variants *variants, const char *folder, Error *err) {
    StrList untested = {0};
    bool ok = variant_tests_add(&gates->suite, &untested, variants, folder, err) &&
              (!gates->junit || check_junit_path(gates, &variants->manifest, err));
    for (size_t i = 0; ok && i < untested.count; i++)
        gates->reporter->untested(untested.items[i]);
    strlist_free(&untested);
    return ok;
}

bool gates_prepare(Gates *gates, const Variants *variants, const char *folder, Error *err) {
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

static bool report_comparison(const Gates *gates, const Variants *variants, Error *err) {
    StrList lines = {0};
    bool ok = baseline_compare(&lines, &gates->baseline, variants, err);
    for (size_t i = 0; ok && i < lines.count; i++)
        gates->reporter->change(lines.items[i]);
    strlist_free(&lines);
    return ok;
}

static void report_excess(const Gates *gates, const Output *output, const KernelResources *usage,
                          Resource resource) {
    Error excess;
    (void)error_set(&excess, "%s: %s [%s] has %s %u%s, and %s is %u", output->name, usage->kernel,
                    usage->target, resource_name(resource), usage->amounts[resource],
                    resource == RESOURCE_SCRATCH && usage->uses_dynamic_stack ? " plus a dynamic stack" : "",
                    budget_key(resource), output->recipe->kernel->budget.limits[resource]);
    gates->reporter->excess(&excess);
}

// Gives the number of outputs that are over budget.
static size_t report_excesses(const Gates *gates, const Variants *variants) {
    size_t count = 0;
    for (size_t i = 0; i < variants->outputs.count; i++) {
        const Output *output = &variants->outputs.items[i];
        const Budget *budget = &output->recipe->kernel->budget;
        Bytes rest = output_usage(output);
        count += !budget_holds(budget, rest);
        for (KernelResources usage; resources_next(&usage, &rest);)
            for (Resource resource = 0; resource < RESOURCE_COUNT; resource++)
                if (budget_is_broken(budget, &usage, resource))
                    report_excess(gates, output, &usage, resource);
    }
    return count;
}

static void report_unit(void *context, const UnitOutcome *unit) {
    const Gates *gates = context;
    Buffer text = {0};
    report_add_unit(&text, unit, gates->verbose);
    gates->reporter->tests(buffer_text(&text));
    buffer_free(&text);
}

static bool report_tests(const Gates *gates, Error *err) {
    Buffer text = {0};
    report_add_summary(&text, &gates->suite, NULL);
    bool ok = buffer_check(&text, err);
    gates->reporter->tests(buffer_text(&text));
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
    gates->verbose = options.verbose;
    const SuiteObserver observer = {.unit_done = report_unit, .context = gates};
    const RunSettings run = {.options = &options,
                             .toolset = variants->toolset,
                             .device = gates->device,
                             .checks = gates->checks,
                             .timeout_seconds = gates->timeout_seconds};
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
        (gates->baseline_path && !report_comparison(gates, variants, err)))
        return false;
    size_t over_budget = report_excesses(gates, variants);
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
