// hsacc profile

#include "cli/commands.h"
#include "cli/device_flag.h"
#include "cli/print.h"
#include "cli/run/one_launch.h"
#include "cli/run/test_plan.h"
#include "cli/signals.h"

#include "base/os/path.h"
#include "base/text.h"
#include "harness/report.h"
#include "observers/report/report.h"

typedef struct {
    Options options;
    LaunchFlags launch;
    DeviceChoice device;
    const char *filter, *html, *trace, *baseline;
    bool json;
} Settings;

#define AT(field) offsetof(Settings, field)
static const Flag flags[] = {
    {"--filter", FLAG_EQUALS, flag_set_text, AT(filter), "TEXT",
     "of a file's tests, those with this in their name"},
    {"--html", FLAG_EQUALS, flag_set_text, AT(html), "FILE",
     "also write a page, with the source and pictures"},
    {"--trace", FLAG_EQUALS, flag_set_text, AT(trace), "FILE.npy", "also write every access, for NumPy"},
    {"--baseline", FLAG_EQUALS, flag_set_text, AT(baseline), "FILE.json",
     "say what has changed since that profile"},
    {"--json", FLAG_ALONE, flag_set_true, AT(json), NULL, "print JSON"},
    {"--device", FLAG_EQUALS, device_flag_set, AT(device), NULL, NULL},
    {0},
};

static const Usage usage = {
    "hsacc profile FILE [--global X[,Y[,Z]] --arg ARGUMENT...] [FLAG...]",
    "Runs a kernel on the simulator, and counts its memory traffic for each source line and buffer.\n"
    "With --global it takes the arguments of 'hsacc run'. Without, it runs the file's tests.",
    "hsacc profile -mcpu=gfx906 transpose.cl --html=transpose.html"};

static bool is_one_launch(const LaunchFlags *launch) {
    return launch->global.dimensions > 0 || launch->local.dimensions > 0 || launch->arguments.count > 0 ||
           launch->kernel || launch->dynamic_lds > 0;
}

static bool are_one_file(const char *a, const char *b) {
    Arena arena = {0};
    bool are_one = a && b && text_equal(path_resolve(&arena, a), path_resolve(&arena, b));
    arena_free(&arena);
    return are_one;
}

// Tests and headers name inputs too, so only a file of the output's own kind is replaced.
static bool check_output(const Settings *settings, const char *flag, const char *path,
                         bool (*is_own_kind)(Bytes content), Error *err) {
    if (!path)
        return true;
    if (!*path)
        return error_usage(err, "%s needs a file's name", flag);
    FileMap old = {0};
    Error unread;
    bool is_other = !file_is_special(path) && file_map_open(&old, path, &unread) && old.bytes.size > 0 &&
                    !is_own_kind(old.bytes);
    file_map_close(&old);
    if (is_other)
        return error_usage(err, "%s would overwrite '%s', which no earlier %s wrote", flag, path, flag) ||
               error_note(err, "name another file, or remove that one");
    StrList named = {0}; // an argument has its files between colons, after its form's name
    for (size_t i = 0; i < settings->launch.arguments.count; i++) {
        const char *text = settings->launch.arguments.items[i];
        strlist_split(&named, text + strcspn(text, ":"), ":");
    }
    bool ok = true;
    for (size_t i = 0; ok && i < named.count; i++)
        ok = !are_one_file(named.items[i], path) || error_usage(err, "%s and --arg name the same file", flag);
    strlist_free(&named);
    return ok && file_check_writable(path, err);
}

static bool check_request(const Settings *settings, Error *err) {
    if (settings->options.inputs.count == 0)
        return error_usage(err, "no file to profile") || error_note(err, "for example: %s", usage.example);
    if (settings->device == CHOOSE_GPU)
        return error_usage(err, "a profile needs the simulator, so it cannot go with --device=gpu") ||
               error_note(err, "'hsacc run --repeat' times a kernel on a GPU");
    if (settings->filter && is_one_launch(&settings->launch))
        return error_usage(
            err, "--filter chooses among a file's tests, so it cannot go with the flags of a launch");
    if (are_one_file(settings->html, settings->trace))
        return error_usage(err, "--html and --trace name the same file");
    return (!is_one_launch(&settings->launch) || launch_flags_check(&settings->launch, err)) &&
           check_output(settings, "--html", settings->html, report_is_page, err) &&
           check_output(settings, "--trace", settings->trace, trace_has_header, err);
}

static bool run_launch(const Settings *settings, const SimChecks *checks, Error *err) {
    OneLaunch run = {&settings->launch, &settings->options, CHOOSE_SIMULATOR, checks,
                     .prints = settings->json ? stderr : stdout};
    bool ok = one_launch_run(&run, err);
    one_launch_free(&run);
    return ok;
}

static void print_unit(void *context, const UnitOutcome *unit) {
    (void)context;
    Buffer text = {0};
    report_add_unit(&text, unit, false);
    (void)fputs(buffer_text(&text), stderr);
    buffer_free(&text);
}

// The counts of a kernel that computes something else would mislead.
static bool run_suite(TestPlan *plan, const Settings *settings, const SimChecks *checks, Error *err) {
    const RunSettings run = {.options = &settings->options,
                             .toolset = toolset_open(&plan->project, &settings->options, NULL, err),
                             .filter = settings->filter,
                             .device = CHOOSE_SIMULATOR,
                             .checks = *checks,
                             .timeout_seconds = settings->launch.timeout};
    const size_t *counts = plan->suite.counts;
    bool ok = run.toolset && suite_run(&plan->suite, &run, &plan->source_targets,
                                       &(SuiteObserver){.unit_done = print_unit}, err);
    toolset_close(run.toolset);
    if (ok && counts[VERDICT_FAILED] > 0)
        return error_set(err, "%zu of %zu tests failed, so there is no profile", counts[VERDICT_FAILED],
                         counts[VERDICT_FAILED] + counts[VERDICT_PASSED]);
    return ok && (checks->profiler->kernels.count > 0 || error_set(err, "no test launched a kernel"));
}

static bool run_tests(Settings *settings, const SimChecks *checks, Error *err) {
    StrList operands = {0};
    for (size_t i = 0; i < settings->options.inputs.count; i++)
        strlist_add(&operands, settings->options.inputs.items[i].path);
    TestPlan plan = {0};
    bool ok = strlist_check(&operands, err) &&
              test_plan_make(&plan, &settings->options, &operands, CHOOSE_SIMULATOR, false, err);
    if (!ok && plan.suite.files.count == 0)
        (void)error_note(err, "or describe one launch with --global and --arg, as for 'hsacc run'");
    ok = ok && run_suite(&plan, settings, checks, err);
    test_plan_free(&plan);
    strlist_free(&operands);
    return ok;
}

static void note_missing_lines(const Profiler *profiler) {
    for (size_t i = 0; i < profiler->kernels.count; i++) {
        const KernelProfile *profile = &profiler->kernels.items[i]->profile;
        bool has_lines = false;
        for (size_t k = 0; k < profile->instructions.count; k++)
            has_lines |= profile->instructions.items[k].line > 0;
        if (!has_lines) {
            print_note(
                "the code has no source lines, so places are addresses; build it with -gline-tables-only");
            return;
        }
    }
}

static void warn_of_lone_items(const Profiler *profiler) {
    for (size_t i = 0; i < profiler->kernels.count; i++) {
        const KernelProfile *profile = &profiler->kernels.items[i]->profile;
        if (kernel_profile_has_lone_items(profile))
            print_warning("%s " LONE_ITEMS_WARNING, kernel_profile_text(profile, profile->facts.symbol));
    }
}

static bool print_text(const json_t *document, Error *err) {
    Buffer text = {0};
    report_add_text(&text, document);
    bool ok = buffer_check(&text, err) && print_lines(buffer_bytes(&text), err);
    buffer_free(&text);
    return ok;
}

static bool report(const Settings *settings, Profiler *profiler, const json_t *baseline, Error *err) {
    json_t *document = report_document(profiler);
    if (!document)
        return error_no_memory(err);
    note_missing_lines(profiler);
    warn_of_lone_items(profiler);
    if (baseline)
        report_compare(document, baseline);
    Buffer page = {0};
    if (settings->html)
        report_add_page(&page, document, &profiler->sources);
    bool ok = (!settings->html ||
               (buffer_check(&page, err) && file_write(settings->html, buffer_bytes(&page), err))) &&
              (settings->json ? print_json(json_incref(document), err) : print_text(document, err));
    buffer_free(&page);
    json_decref(document);
    return ok;
}

static bool profile(Settings *settings, Error *err) {
    json_t *baseline = settings->baseline ? report_read_baseline(settings->baseline, err) : NULL;
    Trace trace = {0};
    Profiler profiler = PROFILER_START;
    profiler.trace = settings->trace ? &trace : NULL;
    const SimChecks checks = {.profiler = &profiler};
    bool ok = (baseline || !settings->baseline) &&
              (!settings->trace || trace_open(&trace, settings->trace, err)) &&
              (is_one_launch(&settings->launch) ? run_launch(settings, &checks, err)
                                                : run_tests(settings, &checks, err)) &&
              (!settings->trace || trace_finish(&trace, err)) && report(settings, &profiler, baseline, err);
    profiler_free(&profiler);
    trace_close(&trace);
    json_decref(baseline);
    return ok;
}

ExitStatus command_profile(const StrList *arguments) {
    Settings settings = {.launch.timeout = DEFAULT_LAUNCH_SECONDS};
    Error err;
    bool ok =
        COMMAND_PARSE(&usage, arguments, &err, {launch_flags, &settings.launch}, {flags, &settings},
                      {options_code_flags, &settings.options}, {options_input_flags, &settings.options}) &&
        options_finish(&settings.options, &err) && check_request(&settings, &err) && signals_defer(&err) &&
        profile(&settings, &err);
    strlist_free(&settings.launch.arguments);
    options_free(&settings.options);
    return finish(ok, &err);
}
