// The public API on two GPUs, with the bundle that gpu/two-gpus.sh makes.
#include "unit.h"

#include <hsacc/hsacc.h>
#include <stdlib.h>

static void assert_ok(hsacc_status status) {
    if (status != HSACC_OK)
        fail_msg("%s", hsacc_last_error());
}

static int run_which(hsacc_device *device, hsacc_module *module) {
    hsacc_kernel *kernel;
    hsacc_address out;
    int value = 0;
    hsacc_launch_options options = {.struct_size = sizeof options, .dimensions = 1, .grid_size = {1}};
    assert_ok(hsacc_module_find_kernel(&kernel, module, "which"));
    assert_ok(hsacc_allocate(&out, device, sizeof value));
    assert_ok(hsacc_launch(kernel, &options, &(hsacc_argument){&out, sizeof out}, 1));
    assert_ok(hsacc_copy_from_device(&value, device, out, sizeof value));
    return value;
}

TEST(each_gpu_has_its_own_code_and_variables) {
    hsacc_device *devices[2];
    hsacc_module *modules[2];
    assert_int_equal(hsacc_gpu_count(), 2);
    for (size_t i = 0; i < 2; i++) {
        assert_ok(hsacc_device_open_gpu(&devices[i], i, NULL));
        assert_ok(hsacc_module_open_file(&modules[i], devices[i], "k.hipfb"));
    }
    assert_int_equal(run_which(devices[0], modules[0]), 908);
    assert_int_equal(run_which(devices[1], modules[1]), 803);
    hsacc_address number;
    assert_ok(hsacc_module_find_variable(&number, NULL, modules[0], "number"));
    assert_ok(hsacc_copy_to_device(devices[0], number, &(int){5}, sizeof(int)));
    assert_int_equal(run_which(devices[0], modules[0]), 5);
    assert_int_equal(run_which(devices[1], modules[1]), 803);
    for (size_t i = 0; i < 2; i++) {
        hsacc_module_close(modules[i]);
        hsacc_device_close(devices[i]);
    }
}

TEST(large_copies_arrive_whole_and_stray_ones_are_refused) {
    const size_t size = (4 << 20) + 1001;
    uint8_t *bytes = malloc(2 * size);
    hsacc_device *device;
    hsacc_address address;
    for (size_t i = 0; bytes && i < size; i++)
        bytes[i] = (uint8_t)(i % 251);
    assert_ok(hsacc_device_open_gpu(&device, 0, NULL));
    assert_ok(hsacc_allocate(&address, device, size));
    assert_ok(hsacc_copy_to_device(device, address, bytes, size));
    assert_ok(hsacc_copy_from_device(bytes + size, device, address, size));
    assert_memory_equal(bytes, bytes + size, size);
    assert_int_equal(hsacc_copy_to_device(device, address + 1, bytes, size), HSACC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(hsacc_copy_to_device(device, address - 1, bytes, 1), HSACC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(hsacc_allocate(&address, device, (uint64_t)1 << 50), HSACC_ERROR_OUT_OF_MEMORY);
    hsacc_device_close(device);
    free(bytes);
}

TEST(a_gpu_that_is_not_there_is_an_error) {
    hsacc_device *device;
    assert_int_equal(hsacc_device_open_gpu(&device, 2, NULL), HSACC_ERROR_NO_DEVICE);
    assert_null(device);
    assert_contains(hsacc_last_error(), "no GPU 2");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_gpu_has_its_own_code_and_variables),
        cmocka_unit_test(large_copies_arrive_whole_and_stray_ones_are_refused),
        cmocka_unit_test(a_gpu_that_is_not_there_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
