#include "cli/run/self_test.h"

#include "cli/print.h"
#include "cli/signals.h"

#include "base/os/file.h"
#include "base/os/json_file.h"
#include "base/text.h"
#include "harness/self_test.h"

#include <sys/utsname.h>

static void pass_over_unit(void *context, const UnitOutcome *unit) {
    (void)context, (void)unit;
}

static void show_progress(void *context, size_t done, size_t total) {
    (void)context;
    (void)fputs("\r\033[K", stderr);
    if (done < total)
        (void)fprintf(stderr, "testing: %zu of %zu programs done", done, total);
}

static const char *text_at(const json_t *object, const char *key) {
    const char *text = json_string_value(json_object_get(object, key));
    return text ? text : "";
}

static json_int_t number_at(const json_t *object, const char *key) {
    return json_integer_value(json_object_get(object, key));
}

static void print_result(const json_t *result) {
    const json_t *cases = json_object_get(result, "cases");
    for (size_t i = 0; i < json_array_size(cases); i++) {
        const json_t *test = json_array_get(cases, i);
        if (!text_equal(text_at(test, "result"), "failed"))
            continue;
        const char *details = text_at(test, "details");
        print_line("FAIL %s: %s: %.*s", text_at(test, "file"), text_at(test, "name"),
                   (int)strcspn(details, "\n"), details);
    }
    print_line("%s: %lld cases give the simulator's bits, %lld pass with other bits, %lld fail, %lld skipped",
               text_at(result, "device"), number_at(result, "same"), number_at(result, "differ"),
               number_at(result, "failed"), number_at(result, "skipped"));
}

static json_t *make_report(Toolset *toolset, json_t *gpus, json_t *results) {
    struct utsname system = {0};
    (void)uname(&system);
    Buffer toolchains = {0};
    toolset_add_names(&toolchains, toolset);
    json_t *report =
        json_pack("{si ss so so so sO so}", "version", 1, "hsacc", HSACC_VERSION, "linux",
                  json_text(system.release), "runtime", json_text(gpu_runtime_path()), "toolchain",
                  json_text(buffer_text(&toolchains)), "gpus", gpus, "results", results);
    buffer_free(&toolchains);
    return report;
}

static bool deliver(bool *passed, json_t *report, const char *path, bool prints_json, Error *err) {
    if (!report)
        return error_no_memory(err);
    const json_t *results = json_object_get(report, "results");
    for (size_t i = 0; i < json_array_size(results); i++) {
        *passed = *passed && number_at(json_array_get(results, i), "failed") == 0;
        if (!prints_json)
            print_result(json_array_get(results, i));
    }
    bool ok = (!prints_json || print_json(json_incref(report), err)) && json_file_write(path, report, err);
    if (ok && !prints_json)
        print_line("wrote the report to %s", path);
    json_decref(report);
    return ok;
}

ExitStatus run_self_test(const Options *options, json_t *gpus, const char *path, bool prints_json) {
    const SuiteObserver observer = {pass_over_unit, print_can_redraw() ? show_progress : NULL, NULL};
    Error err;
    size_t count;
    path = path ? path : SELF_TEST_REPORT;
    Toolset *toolset = gpu_count(&count, &err) && file_check_writable(path, &err) && signals_defer(&err)
                           ? toolset_open(NULL, options, NULL, &err)
                           : NULL;
    json_t *results = toolset ? self_test_run(toolset, options, &observer, &err) : NULL;
    bool passed = true;
    bool ok = results && deliver(&passed, make_report(toolset, gpus, results), path, prints_json, &err);
    toolset_close(toolset);
    json_decref(gpus);
    return ok && !passed ? EXIT_FAILED : finish(ok, &err);
}
