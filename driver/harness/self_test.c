#include "harness/self_test.h"

#include "base/os/file.h"
#include "base/os/path.h"
#include "base/os/process.h"
#include "base/text.h"
#include "harness/compare.h"

typedef enum { BITS_SAME, BITS_DIFFER, CASE_FAILED, CASE_SKIPPED, AGREEMENT_COUNT } Agreement;

static const char *const agreement_names[AGREEMENT_COUNT] = {"same", "differ", "failed", "skipped"};

// Without recent/, which needs a newer toolchain than the others.
static bool add_kernels(Suite *suite, const char *folder, Error *err) {
    StrList names = {0};
    folder_list(&names, folder);
    bool ok = true;
    for (size_t i = 0; ok && i < names.count; i++)
        if (text_ends_with(names.items[i], ".cl") || text_ends_with(names.items[i], ".hip") ||
            text_equal(names.items[i], "matrix"))
            ok = suite_add(suite, path_join(&suite->arena, folder, names.items[i]), err);
    strlist_free(&names);
    return ok;
}

static bool outputs_agree(Buffer *details, const CaseOutcome *simulated, const CaseOutcome *real) {
    bool agree = true;
    for (size_t i = 0; i < simulated->outputs.count && i < real->outputs.count; i++) {
        const CaseOutput *expected = &simulated->outputs.items[i];
        Bytes found = buffer_bytes(&real->outputs.items[i].content);
        if (bytes_equal(buffer_bytes(&expected->content), found))
            continue;
        agree = false;
        buffer_printf(details, "argument %zu, with the simulator's values as expected: ", expected->argument);
        if (compare_values(details, expected->type, buffer_bytes(&expected->content), found, (Tolerance){0}))
            buffer_add_text(details, "only NaNs, the signs of zeros or padding differ");
        buffer_add_char(details, '\n');
    }
    return agree;
}

// A target that the simulator does not run is judged by the tests alone.
static Agreement judge(Buffer *details, CaseOutcome *simulated, CaseOutcome *real) {
    if (real->message.size > 0)
        buffer_printf(details, "on the GPU: %s\n", buffer_text(&real->message));
    if (simulated->message.size > 0 && real->verdict != VERDICT_SKIPPED)
        buffer_printf(details, "on the simulator: %s\n", buffer_text(&simulated->message));
    bool agree = outputs_agree(details, simulated, real);
    if (real->verdict == VERDICT_FAILED || simulated->verdict == VERDICT_FAILED)
        return CASE_FAILED;
    if (real->verdict == VERDICT_SKIPPED || simulated->verdict == VERDICT_SKIPPED)
        return CASE_SKIPPED;
    return agree ? BITS_SAME : BITS_DIFFER;
}

static void add_unit(json_t *cases, json_int_t counts[AGREEMENT_COUNT], const char *file,
                     UnitOutcome *simulated, UnitOutcome *real) {
    for (size_t i = 0; i < real->cases.count && i < simulated->cases.count; i++) {
        Buffer details = {0};
        Agreement agreement = judge(&details, &simulated->cases.items[i], &real->cases.items[i]);
        if (agreement == CASE_FAILED)
            buffer_add_bytes(&details, buffer_bytes(&real->log));
        counts[agreement]++;
        json_array_append_new(cases, json_pack("{so so ss so}", "file", json_text(file), "name",
                                               json_text(real->cases.items[i].name), "result",
                                               agreement_names[agreement], "details",
                                               json_text_unless_empty(buffer_text(&details))));
        buffer_free(&details);
    }
}

static json_t *compare_suites(const GpuInfo *gpu, const char *folder, Suite *simulated, Suite *real) {
    json_int_t counts[AGREEMENT_COUNT] = {0};
    json_t *cases = json_array();
    for (size_t i = 0; i < real->units.count && i < simulated->units.count; i++) {
        UnitOutcome *unit = &real->units.items[i].outcome;
        add_unit(cases, counts, unit->path + strlen(folder) + 1, &simulated->units.items[i].outcome, unit);
    }
    json_t *result = json_pack("{so ss}", "device", json_text(gpu->device.name), "target",
                               target_id(&gpu->device.target).text);
    for (size_t i = 0; i < AGREEMENT_COUNT; i++)
        json_object_set_new(result, agreement_names[i], json_integer(counts[i]));
    json_object_set_new(result, "cases", cases);
    return result;
}

static bool test_gpu(json_t *results, const GpuInfo *gpu, const char *folder, RunSettings settings,
                     const SuiteObserver *observer, Error *err) {
    static const DeviceChoice devices[] = {CHOOSE_SIMULATOR, CHOOSE_GPU};
    Suite suites[COUNT_OF(devices)] = {0};
    TargetList targets = {0};
    bool ok = target_list_add(&targets, &gpu->device.target, err);
    for (size_t i = 0; ok && i < COUNT_OF(devices); i++) {
        settings.device = devices[i];
        ok =
            add_kernels(&suites[i], folder, err) && suite_run(&suites[i], &settings, &targets, observer, err);
    }
    ok = ok && (json_array_append_new(results, compare_suites(gpu, folder, &suites[0], &suites[1])) == 0 ||
                error_no_memory(err));
    for (size_t i = 0; i < COUNT_OF(devices); i++)
        suite_free(&suites[i]);
    VECTOR_FREE(&targets);
    return ok;
}

static bool is_first_of_its_kind(size_t index) {
    for (size_t i = 0; i < index; i++)
        if (text_equal(target_id(&gpu_info(i)->device.target).text,
                       target_id(&gpu_info(index)->device.target).text))
            return false;
    return true;
}

json_t *self_test_run(Toolset *toolset, const Options *options, const SuiteObserver *observer, Error *err) {
    Arena arena = {0};
    const RunSettings settings = {.options = options,
                                  .toolset = toolset,
                                  .timeout_seconds = DEFAULT_TEST_SECONDS,
                                  .keeps_outputs = true};
    const char *sample = process_find_installed(&arena, HSACC_KERNELS_FOLDER "/gemm.cl", err);
    json_t *results = json_array();
    bool ok = sample != NULL;
    for (size_t i = 0; ok && gpu_info(i); i++)
        ok = !is_first_of_its_kind(i) ||
             test_gpu(results, gpu_info(i), path_folder(&arena, sample), settings, observer, err);
    arena_free(&arena);
    if (ok)
        return results;
    json_decref(results);
    return NULL;
}
