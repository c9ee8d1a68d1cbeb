// Images and samplers in the public API, with shift.hsaco: on a simulator of the target given, or on a GPU.
#include "unit.h"

#include <hsacc/hsacc.h>

static hsacc_device *device;
static hsacc_kernel *kernel;
static const uint64_t size[] = {3, 2, 1};

static void assert_ok(hsacc_status status) {
    if (status != HSACC_OK)
        fail_msg("%s", hsacc_last_error());
}

static void assert_invalid(hsacc_status status, const char *part) {
    assert_int_equal(status, HSACC_ERROR_INVALID_ARGUMENT);
    assert_contains(hsacc_last_error(), part);
}

static hsacc_address new_image(const char *type, const char *channel_type) {
    hsacc_address image;
    assert_ok(hsacc_allocate_image(&image, device, type, size, "R", channel_type));
    return image;
}

static hsacc_address new_sampler(void) {
    hsacc_address sampler;
    assert_ok(hsacc_allocate_sampler(&sampler, device, "CLAMP", "NEAREST", 0));
    return sampler;
}

static hsacc_status shift(hsacc_address in, hsacc_address sampler, hsacc_address out) {
    hsacc_launch_options options = {.struct_size = sizeof options, .dimensions = 2, .grid_size = {3, 2}};
    const hsacc_argument arguments[] = {{&in, sizeof in}, {&sampler, sizeof sampler}, {&out, sizeof out}};
    hsacc_status status = hsacc_launch(kernel, &options, arguments, 3);
    return status == HSACC_OK ? hsacc_wait(device) : status;
}

TEST(texels_go_in_and_come_back_converted) {
    const uint8_t given[] = {0, 51, 102, 153, 204, 255};
    const float expected[] = {0.2F, 0.4F, 0, 0.8F, 1, 0};
    float found[6];
    hsacc_address in = new_image("2d", "UNORM_INT8");
    hsacc_address out = new_image("2d", "FLOAT");
    hsacc_address sampler = new_sampler();
    assert_ok(hsacc_copy_to_device(device, in, given, sizeof given));
    assert_ok(shift(in, sampler, out));
    assert_ok(hsacc_copy_from_device(found, device, out, sizeof found));
    assert_memory_equal(found, expected, sizeof found);
    hsacc_free(device, in);
    hsacc_free(device, sampler);
}

TEST(mistakes_are_named) {
    hsacc_address made = 1;
    hsacc_address image = new_image("2d", "FLOAT");
    hsacc_address sampler = new_sampler();
    assert_invalid(hsacc_allocate_image(&made, device, "2d", size, "RGB", "FLOAT"), "does not go with");
    assert_int_equal(made, 0);
    assert_invalid(hsacc_allocate_image(&made, device, "1d", &(uint64_t){0}, "R", "FLOAT"),
                   "from 1 to 16384");
    assert_invalid(hsacc_allocate_image(&made, device, "2d", NULL, "R", "FLOAT"), "NULL");
    assert_invalid(hsacc_allocate_sampler(&made, device, "REPEAT", "LINEAR", 0), "needs normalized");
    assert_invalid(hsacc_copy_to_device(device, image, &made, sizeof made), "has 24 bytes, not 8");
    assert_invalid(hsacc_copy_from_device(&made, device, sampler, sizeof made), "no content");
    assert_invalid(shift(new_image("3d", "FLOAT"), sampler, image), "a 2d image, but a 3d one");
    assert_invalid(shift(image, image, image), "a sampler, but an image");
    assert_invalid(shift(sampler, sampler, image), "an image, but a sampler");
}

TEST(a_target_without_images_says_so) {
    hsacc_device *other;
    hsacc_address made;
    assert_ok(hsacc_device_open_simulator(&other, "gfx942", NULL));
    assert_invalid(hsacc_allocate_image(&made, other, "2d", size, "R", "FLOAT"), "gfx942 has no image");
    hsacc_device_close(other);
}

int main(int argc, char **argv) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(texels_go_in_and_come_back_converted),
        cmocka_unit_test(mistakes_are_named),
        cmocka_unit_test(a_target_without_images_says_so),
    };
    hsacc_module *module;
    assert_ok(argc > 1 ? hsacc_device_open_simulator(&device, argv[1], NULL)
                       : hsacc_device_open_gpu(&device, 0, NULL));
    assert_ok(hsacc_module_open_file(&module, device, "shift.hsaco"));
    assert_ok(hsacc_module_find_kernel(&kernel, module, NULL));
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    hsacc_module_close(module);
    hsacc_device_close(device); // which frees the images that are left
    return failed;
}
