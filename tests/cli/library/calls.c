// The public API, on the files that calls.sh makes.
#include "unit.h"

#include <hsacc/hsacc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>

#define assert_ok(call)                                                                                      \
    do {                                                                                                     \
        if ((call) != HSACC_OK)                                                                              \
            fail_msg("%s", hsacc_last_error());                                                              \
    } while (0)

enum { ITEMS = 100, PADDING = 13, THREADS = 4, ROUNDS = 10 };

static hsacc_device *device;
static hsacc_module *bundle;
static char bundle_bytes[1 << 18];
static size_t bundle_size;

static int open_bundle(void **state __attribute__((unused))) {
    FILE *file = fopen("k.hipfb", "rb");
    assert_non_null(file);
    bundle_size = fread(bundle_bytes, 1, sizeof bundle_bytes, file);
    fclose(file);
    assert_ok(hsacc_device_open_simulator(&device, "gfx906", NULL));
    assert_ok(hsacc_module_open_file(&bundle, device, "k.hipfb"));
    return 0;
}

static int close_bundle(void **state __attribute__((unused))) {
    hsacc_module_close(bundle);
    hsacc_device_close(device);
    return 0;
}

static hsacc_status launch(hsacc_module *module, const char *name, hsacc_address data, int digit,
                           double timeout) {
    hsacc_kernel *kernel;
    hsacc_status status = hsacc_module_find_kernel(&kernel, module, name);
    hsacc_launch_options options = {
        .struct_size = sizeof options, .dimensions = 1, .grid_size = {ITEMS}, .timeout_seconds = timeout};
    hsacc_argument arguments[] = {{&data, sizeof data}, {&digit, sizeof digit}};
    return status ? status : hsacc_launch(kernel, &options, arguments, 2);
}

// Gives 123 only if the launches run in order, each with its own arguments, and the copy waits for them.
static int counts_to_123(hsacc_module *module) {
    int values[ITEMS] = {0};
    hsacc_address data;
    int ok = !hsacc_allocate(&data, device, sizeof values) &&
             !hsacc_copy_to_device(device, data, values, sizeof values);
    for (int digit = 1; ok && digit <= 3; digit++)
        ok = !launch(module, "append", data, digit, 0);
    ok = ok && !hsacc_copy_from_device(values, device, data, sizeof values);
    hsacc_free(device, data);
    for (int i = 0; i < ITEMS; i++)
        ok = ok && values[i] == 123;
    return ok;
}

TEST(a_device_without_code_does_not_stop_another) {
    hsacc_device *other;
    hsacc_module *module = bundle;
    assert_ok(hsacc_device_open_simulator(&other, "gfx90a:xnack+", NULL));
    assert_string_equal(hsacc_device_target(other), "gfx90a:sramecc+:xnack+");
    assert_int_equal(hsacc_module_open_file(&module, other, "k.hipfb"), HSACC_ERROR_CANNOT_LOAD);
    assert_null(module);
    assert_contains(hsacc_last_error(), "gfx90a");
    assert_true(counts_to_123(bundle));
    hsacc_device_close(other);
}

TEST(slices_load) {
    hsacc_module *module;
    assert_int_equal(hsacc_module_open_slice(&module, device, "padded", PADDING, UINT64_MAX),
                     HSACC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(hsacc_module_open_slice(&module, device, "padded", PADDING, 100),
                     HSACC_ERROR_CANNOT_LOAD);
    assert_ok(hsacc_module_open_slice(&module, device, "padded", PADDING, bundle_size));
    assert_true(counts_to_123(module));
    hsacc_module_close(module);
}

TEST(memory_is_not_needed_after_loading) {
    static char copy[sizeof bundle_bytes];
    hsacc_module *module;
    memcpy(copy, bundle_bytes, bundle_size);
    assert_ok(hsacc_module_open_memory(&module, device, copy, bundle_size));
    memset(copy, 0, bundle_size);
    assert_true(counts_to_123(module));
    hsacc_module_close(module);
}

TEST(variables_are_found) {
    hsacc_address address;
    uint64_t size;
    int base;
    assert_ok(hsacc_module_find_variable(&address, &size, bundle, "base"));
    assert_int_equal(size, sizeof base);
    assert_ok(hsacc_copy_from_device(&base, device, address, sizeof base));
    assert_int_equal(base, 10);
    assert_int_equal(hsacc_module_find_variable(&address, NULL, bundle, "bass"), HSACC_ERROR_NOT_FOUND);
    assert_int_equal(launch(bundle, "absent", 0, 0, 0), HSACC_ERROR_NOT_FOUND);
}

// Returns NULL on success; cmocka's assertions work on the main thread only.
static void *work(void *name) {
    hsacc_module *own;
    hsacc_kernel *kernel;
    int ok = !hsacc_module_open_file(&own, device, "k.hipfb") &&
             hsacc_module_find_kernel(&kernel, bundle, name) == HSACC_ERROR_NOT_FOUND;
    for (int round = 0; ok && round < ROUNDS; round++)
        ok = counts_to_123(round % 2 ? own : bundle);
    hsacc_module_close(own);
    return ok && strstr(hsacc_last_error(), name) ? NULL : name;
}

TEST(threads_share_a_device_but_not_errors) {
    char names[THREADS][8] = {"north", "south", "east", "west"};
    pthread_t threads[THREADS];
    void *failures[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, work, names[i]), 0);
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], &failures[i]);
    for (int i = 0; i < THREADS; i++)
        assert_null(failures[i]);
}

TEST(a_fault_drops_later_launches_until_it_is_collected) {
    int values[ITEMS] = {0};
    hsacc_address small;
    hsacc_address data;
    assert_ok(hsacc_allocate(&small, device, sizeof values - sizeof(int)));
    assert_ok(hsacc_allocate(&data, device, sizeof values));
    assert_ok(hsacc_copy_to_device(device, data, values, sizeof values));
    assert_ok(launch(bundle, "append", small, 1, 0));
    assert_ok(launch(bundle, "append", data, 1, 0));
    assert_int_equal(hsacc_copy_from_device(values, device, data, sizeof values), HSACC_ERROR_FAULT);
    assert_int_equal(hsacc_wait(device), HSACC_ERROR_FAULT);
    assert_contains(hsacc_last_error(), "append");
    assert_ok(hsacc_wait(device));
    assert_ok(hsacc_copy_from_device(values, device, data, sizeof values));
    assert_int_equal(values[0], 0);
    assert_true(counts_to_123(bundle));
}

TEST(an_endless_kernel_times_out) {
    hsacc_address data;
    assert_ok(hsacc_allocate(&data, device, sizeof(int)));
    assert_ok(launch(bundle, "spin", data, 1, 0.05));
    assert_int_equal(hsacc_wait(device), HSACC_ERROR_TIMEOUT);
}

TEST(wrong_calls_are_refused) {
    hsacc_device *other;
    hsacc_kernel *kernel;
    hsacc_address data;
    hsacc_launch_options options = {.struct_size = sizeof options, .dimensions = 1, .grid_size = {1}};
    assert_int_equal(hsacc_device_open_simulator(&other, "pentium", NULL), HSACC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(hsacc_device_open_simulator(&other, "gfx600", NULL), HSACC_ERROR_NO_DEVICE);
    assert_int_equal(hsacc_wait(NULL), HSACC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(hsacc_allocate(&data, device, UINT64_MAX), HSACC_ERROR_OUT_OF_MEMORY);
    assert_ok(hsacc_allocate(&data, device, 4));
    assert_int_equal(hsacc_copy_to_device(device, data, "12345", 5), HSACC_ERROR_INVALID_ARGUMENT);
    assert_ok(hsacc_module_find_kernel(&kernel, bundle, "append"));
    hsacc_status status = hsacc_launch(kernel, &options, NULL, 0);
    assert_int_equal(status ? status : hsacc_wait(device), HSACC_ERROR_INVALID_ARGUMENT);
}

TEST(options_of_a_later_release_work_while_new_fields_are_zero) {
    struct {
        hsacc_device_options known;
        uint64_t added;
    } options = {.added = 0};
    hsacc_device *other;
    assert_int_equal(hsacc_device_open_simulator(&other, "gfx906", &options.known),
                     HSACC_ERROR_INVALID_ARGUMENT);
    options.known.struct_size = sizeof options;
    assert_ok(hsacc_device_open_simulator(&other, "gfx906", &options.known));
    hsacc_device_close(other);
    options.added = 1;
    assert_int_equal(hsacc_device_open_simulator(&other, "gfx906", &options.known),
                     HSACC_ERROR_INVALID_ARGUMENT);
}

TEST(llvm_stays_out_of_the_process) {
    assert_true(counts_to_123(bundle));
    FILE *maps = fopen("/proc/self/maps", "r");
    assert_non_null(maps);
    int has_library = 0;
    for (char line[8192]; fgets(line, sizeof line, maps);) {
        has_library |= strstr(line, "/libhsacc.so") != NULL;
        if (strstr(line, "/libLLVM") || strstr(line, "/libclang-cpp") || strstr(line, "/libamd_comgr"))
            fail_msg("mapped: %s", line);
    }
    fclose(maps);
    assert_true(has_library);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_device_without_code_does_not_stop_another),
        cmocka_unit_test(slices_load),
        cmocka_unit_test(memory_is_not_needed_after_loading),
        cmocka_unit_test(variables_are_found),
        cmocka_unit_test(threads_share_a_device_but_not_errors),
        cmocka_unit_test(a_fault_drops_later_launches_until_it_is_collected),
        cmocka_unit_test(an_endless_kernel_times_out),
        cmocka_unit_test(wrong_calls_are_refused),
        cmocka_unit_test(options_of_a_later_release_work_while_new_fields_are_zero),
        cmocka_unit_test(llvm_stays_out_of_the_process),
    };
    return cmocka_run_group_tests(tests, open_bundle, close_bundle);
}
