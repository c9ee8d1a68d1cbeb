// hsacc test

#include "cli/check_flags.h"
#include "cli/commands.h"
#include "cli/device_flag.h"
#include "cli/print.h"
#include "cli/signals.h"

#include "base/os/file.h"
#include "base/text.h"
#include "harness/report.h"
#include "options/build_time.h"

#include <unistd.h>

typedef struct {
    Options options;
    ToolchainFile project;
    StrList operands;
    const char *filter, *junit;
    double timeout_seconds;
    DeviceChoice device;
    CheckSettings checking;
    bool json, reference, via_spirv;
    bool shows_progress;
} Settings;

static bool set_reference(void *context, const Flag *flag, const char *value, Error *err) {
    Settings *settings = context;
    settings->reference = true;
    return text_equal(value, "opencl") ||
           error_usage(err, "%s takes opencl, not '%s'", flag->spelling, value);
}

static bool set_route(void *context, const Flag *flag, const char *value, Error *err) {
    Settings *settings = context;
    settings->via_spirv = true;
    return text_equal(value, "spirv") || error_usage(err, "%s takes spirv, not '%s'", flag->spelling, value);
}

#define AT(field) offsetof(Settings, field)

static const Flag flags[] = {
    {"", FLAG_OPERAND, flag_add_to_list, AT(operands), NULL, NULL},
    {"--filter", FLAG_EQUALS, flag_set_text, AT(filter), "TEXT",
     "run the cases with this in their name or their file's"},
    {"--timeout", FLAG_EQUALS, flag_set_seconds, offsetof(Settings, timeout_seconds), "SECONDS",
     "for each case; the default is 60, and 0 is no limit"},
    {"--reference", FLAG_EQUALS, set_reference, 0, "opencl",
     "take the expected values from an OpenCL device"},
    {"--via", FLAG_EQUALS, set_route, 0, "spirv", "compile OpenCL C to SPIR-V, and that for the target"},
    DEVICE_FLAG(AT(device)),
    {"--json", FLAG_ALONE, flag_set_true, AT(json), NULL, "print JSON"},
    {"--junit", FLAG_EQUALS, flag_set_text, AT(junit), "FILE", "also write JUnit XML"},
    {0},
};

static const Usage usage = {
    "hsacc test [-mcpu=TARGET,...] [FLAG...] FILE|FOLDER...",
    "Builds kernels, runs their machine code, and compares the results with their tests.\n"
    "-v lists the cases that pass too.",
    "hsacc test -mcpu=gfx906,gfx90a -g kernels/"};

static void clear_progress(const Settings *settings) {
    if (settings->shows_progress)
        (void)fputs("\r\033[K", stderr);
}

static void show_progress(void *context, size_t done, size_t total) {
    const Settings *settings = context;
    if (settings->shows_progress)
        (void)fprintf(stderr, "\r\033[Ktesting: %zu of %zu programs done", done, total);
}

// main reports a failed write to standard output.
static void print_unit(void *context, const UnitOutcome *unit) {
    const Settings *settings = context;
    if (settings->json)
        return;
    Buffer text = {0};
    report_add_unit(&text, unit, settings->options.verbose);
    if (text.size > 0) {
        clear_progress(settings);
        (void)fwrite(text.data, 1, text.size, stdout);
        (void)fflush(stdout);
    }
    buffer_free(&text);
}

// A source that is named needs a target, as it does to be compiled. A folder of tests has a default.
static bool collect(Suite *suite, TargetList *source_targets, Settings *settings, Error *err) {
    bool names_source = false;
    if (settings->operands.count == 0)
        return error_usage(err, "no tests given") ||
               error_note(err, "name files or folders, as in '%s'", usage.example);
    for (size_t i = 0; i < settings->operands.count; i++) {
        const char *operand = settings->operands.items[i];
        size_t first = suite->files.count;
        if (!suite_add(suite, operand, err))
            return false;
        names_source |= !folder_exists(operand) && suite_has_sources(suite, first);
    }
    Options *options = &settings->options;
    if (!suite_read_project(&settings->project, suite, err) ||
        !toolchain_file_apply(options, &settings->project, err))
        return false;
    const TargetList *targets = options->targets.count > 0 ? &options->targets : &settings->project.targets;
    if (targets->count == 0 && names_source)
        return report_no_target(options->toolchain, err);
    if (targets->count == 0 && suite_has_sources(suite, 0)) {
        const char *target = device_choice_default_target(settings->device);
        print_note("no -mcpu given: testing for %s", target);
        return target_list_parse(source_targets, target, err);
    }
    for (size_t i = 0; i < targets->count; i++)
        if (!target_list_add(source_targets, &targets->items[i], err))
            return false;
    return true;
}

static bool check_junit_path(const Suite *suite, const char *path, Error *err) {
    StrList inputs = {0};
    for (size_t i = 0; i < suite->files.count; i++) {
        const SuiteFile *file = &suite->files.items[i];
        STRLIST_ADD(&inputs, file->path, file->program.description.program);
    }
    bool ok = file_check_not_overwritten(&inputs, path, err) ||
              error_usage(err, "--junit would overwrite '%s', which is being tested", path);
    strlist_free(&inputs);
    return ok;
}

static bool print_reports(const Suite *suite, const Settings *settings, const RunSettings *run, Error *err) {
    const char *reference = run->reference ? reference_name(run->reference) : NULL;
    Buffer text = {0};
    Buffer toolchains = {0};
    toolset_add_names(&toolchains, run->toolset);
    report_add_summary(&text, suite, reference);
    bool ok = settings->json ? print_json(report_json(suite, buffer_text(&toolchains), reference), err)
                             : buffer_check(&text, err) && print_output(buffer_bytes(&text), err);
    buffer_free(&toolchains);
    if (ok && settings->junit) {
        buffer_truncate(&text, 0);
        report_add_junit(&text, suite, reference);
        ok = buffer_check(&text, err) && file_write(settings->junit, buffer_bytes(&text), err);
    }
    buffer_free(&text);
    return ok;
}

static bool run_tests(Suite *suite, const TargetList *source_targets, Settings *settings, Error *err) {
    const SuiteObserver observer = {print_unit, show_progress, settings};
    RunSettings run = {.options = &settings->options,
                       .toolset = toolset_open(&settings->project, &settings->options, NULL, err),
                       .filter = settings->filter,
                       .via_spirv = settings->via_spirv,
                       .device = settings->device,
                       .checks = settings->checking.checks,
                       .timeout_seconds = settings->timeout_seconds};
    if (run.toolset && settings->reference)
        run.reference = reference_open(err);
    bool ok = run.toolset && (run.reference || !settings->reference) &&
              suite_run(suite, &run, source_targets, &observer, err);
    clear_progress(settings);
    if (ok && suite->counts[VERDICT_PASSED] + suite->counts[VERDICT_FAILED] == 0) {
        Error none;
        (void)error_set(&none, "no test ran: all were skipped");
        print_error(&none);
    }
    ok = ok && print_reports(suite, settings, &run, err);
    reference_close(run.reference);
    toolset_close(run.toolset);
    return ok;
}

ExitStatus command_test(const StrList *arguments) {
    Settings settings = {.timeout_seconds = DEFAULT_TEST_SECONDS, .shows_progress = isatty(STDERR_FILENO)};
    Error err;
    Suite suite = {.macros = &settings.options.macros};
    TargetList source_targets = {0};
    bool ok = COMMAND_PARSE(&usage, arguments, &err, {flags, &settings}, {check_flags, &settings.checking},
                            {options_code_flags, &settings.options}) &&
              check_flags_settle(&settings.device, &settings.checking, &err) &&
              build_time_from_environment(&settings.options.epoch, &err) && signals_defer(&err) &&
              device_flag_check(settings.device, settings.options.toolchain, &err) &&
              collect(&suite, &source_targets, &settings, &err) &&
              (!settings.junit || check_junit_path(&suite, settings.junit, &err)) &&
              run_tests(&suite, &source_targets, &settings, &err);
    bool passed = suite.counts[VERDICT_PASSED] > 0 && suite.counts[VERDICT_FAILED] == 0;
    VECTOR_FREE(&source_targets);
    suite_free(&suite);
    strlist_free(&settings.operands);
    options_free(&settings.options);
    toolchain_file_free(&settings.project);
    return ok && !passed ? EXIT_FAILED : finish(ok, &err);
}
