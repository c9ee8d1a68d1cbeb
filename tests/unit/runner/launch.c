#include "kernels.h"

#include "base/os/parallel.h"

static const char source[] =
    "kernel void fill(global uint *out, uint value) { out[get_global_id(0)] = value + get_global_id(0); }\n"
    "kernel void group(global uint *out) {\n"
    "  if (get_global_id(0) + get_global_id(1) == 0) { out[0] = get_local_size(0); out[1] = "
    "get_local_size(1); }\n"
    "}\n"
    "__attribute__((reqd_work_group_size(8, 2, 1)))\n"
    "kernel void fixed(global uint *out) {\n"
    "  if (get_group_id(0) == 0) out[get_local_id(1) * 8 + get_local_id(0)] = get_num_groups(0);\n"
    "}\n"
    "kernel void mixed(global uint *out, uchar a, uint4 b, ushort c) { out[0] = a; out[1] = b.w; out[2] = c; "
    "}\n"
    "kernel void locals(global uint *out, local char *bytes, local uint4 *vectors) {\n"
    "  volatile local char own[5];\n"
    "  own[4] = 1; bytes[2] = 2; vectors[1].w = 3;\n"
    "  out[0] = (uint)(size_t)bytes; out[1] = (uint)(size_t)vectors; out[2] = own[4];\n"
    "}\n";

static Buffer file;
static Module *module;

static int start(void **state) {
    kernels_start(state);
    file = compile("k.cl", "-cl-kernel-arg-info", source);
    module = module_open(device, buffer_bytes(&file), (PrintSink){0}, &err);
    must(module);
    return 0;
}

static int end(void **state) {
    module_close(module);
    buffer_free(&file);
    return kernels_end(state);
}

TEST(arguments_land_at_their_offsets) {
    uint64_t out = new_words(3);
    uint8_t a = 200;
    uint32_t b[4] = {1, 2, 3, 4};
    uint16_t c = 60000;
    must(run(module, "mixed", (Launch){ONE_ITEM, ARGUMENTS(VALUE(out), VALUE(a), VALUE(b), VALUE(c))}));
    assert_words(out, 200, 4, 60000);
}

TEST(wrong_arguments_are_named) {
    uint64_t out = new_words(3);
    must_fail(run(module, "fill", (Launch){ONE_ITEM, ARGUMENTS(VALUE(out))}),
              "kernel 'fill': it takes 2 arguments, not 1");
    assert_contains(err.note, "(uint* out, uint value)");
    must_fail(run(module, "fill", (Launch){ONE_ITEM, ARGUMENTS(VALUE(out), VALUE(out))}),
              "argument 1 (value): it has 4 bytes, but 8 were given");
    must_fail(run(module, "fill", (Launch){ONE_ITEM, ARGUMENTS(VALUE(out), LOCAL(4))}), "needs a value");
    must_fail(run(module, "locals", (Launch){ONE_ITEM, ARGUMENTS(VALUE(out), VALUE(out), LOCAL(32))}),
              "takes a size");
    must_fail(run(module, "locals", (Launch){ONE_ITEM, ARGUMENTS(VALUE(out), LOCAL(0), LOCAL(32))}),
              "0 bytes of LDS");
}

TEST(local_pointers_follow_the_fixed_lds_and_are_aligned) {
    uint64_t out = new_words(3);
    must(run(module, "locals", (Launch){ONE_ITEM, ARGUMENTS(VALUE(out), LOCAL(3), LOCAL(32))}));
    uint32_t fixed = loaded_kernel_metadata(module_find_kernel(module, "locals", &err))->lds_size;
    assert_in_range(fixed, 1, 8);
    assert_words(out, fixed, 16, 1);
    must(run(module, "locals", (Launch){ONE_ITEM, ARGUMENTS(VALUE(out), LOCAL(3), LOCAL(65520))}));
    must_fail(run(module, "locals", (Launch){ONE_ITEM, ARGUMENTS(VALUE(out), LOCAL(3), LOCAL(65521))}),
              "needs 65537 bytes of LDS");
}

TEST(hip_gets_dynamic_lds_and_whole_groups) {
    need_version(5);
    Module *hip = load("k.hip", "-mcode-object-version=5",
                       BARE_HIP "extern __shared__ volatile int extra[];\n"
                                "__global__ void k(int *out) {\n"
                                "  extra[9] = 6;\n"
                                "  if (__builtin_amdgcn_workgroup_id_x() == 0) *out = extra[9];\n"
                                "}\n");
    uint64_t out = new_words(1);
    must(run(hip, "k", (Launch){ONE_ITEM, .dynamic_lds = 40, ARGUMENTS(VALUE(out))}));
    assert_words(out, 6);
    must_fail(run(hip, "k", (Launch){ONE_ITEM, .dynamic_lds = 36, ARGUMENTS(VALUE(out))}), "LDS");
    // Older compilers do not say that they count on whole groups.
    Launch partial = {
        .dimensions = 1, .grid_size = {10}, .group_size = {4}, .dynamic_lds = 40, ARGUMENTS(VALUE(out))};
    if (loaded_kernel_metadata(module_find_kernel(hip, "k", &err))->uniform_groups)
        must_fail(run(hip, "k", partial), "the grid size 10 in x is not a multiple of the work-group size 4");
    else
        must(run(hip, "k", partial));
    module_close(hip);
}

static bool run_grid(const char *name, uint64_t out, uint32_t x, uint32_t y, uint32_t group_x,
                     uint32_t group_y) {
    return run(
        module, name,
        (Launch){
            .dimensions = 2, .grid_size = {x, y}, .group_size = {group_x, group_y}, ARGUMENTS(VALUE(out))});
}

TEST(a_chosen_group_size_divides_the_grid) {
    uint64_t out = new_words(16);
    must(run_grid("group", out, 1000, 3, 0, 0));
    assert_words(out, 250, 1);
    must(run_grid("group", out, 16, 24, 0, 0));
    assert_words(out, 16, 12);
    must(run_grid("group", out, 257, 1, 0, 0));
    assert_words(out, 1, 1);
    must(run_grid("fixed", out, 32, 2, 0, 0));
    assert_int_equal(word_at(out, 15), 4);
}

TEST(wrong_grids_are_refused) {
    uint64_t out = new_words(16);
    must_fail(run_grid("group", out, 32, 16, 32, 16), "32x16x1 is larger than its limit of 256");
    must_fail(run_grid("group", out, 65536, 65536, 65536, 65536), "larger than its limit");
    must_fail(run_grid("fixed", out, 16, 2, 16, 1), "requires work-groups of 8x2x1, not 16x1x1");
    must_fail(run_grid("group", out, 4, 0, 0, 0), "the grid size in y is 0");
    must_fail(run_grid("group", out, 4, 4, 4, 0), "the work-group size in y is 0");
    must_fail(run(module, "group", (Launch){.dimensions = 4}), "1 to 3 dimensions");
}

TEST(allocations_are_exact_and_not_zeroed) {
    uint64_t out = new_words(64), ignored;
    uint32_t value = 0;
    assert_int_not_equal(word_at(out, 63), 0);
    must_fail(device_read(&ignored, device, out + 252, 5, &err), "an allocation of 256 bytes");
    Launch launch = {.dimensions = 1, .grid_size = {65}, ARGUMENTS(VALUE(out), VALUE(value))};
    LaunchResult result;
    assert_false(kernel_run(&result, module_find_kernel(module, "fill", &err), &launch, &err));
    assert_int_equal(result.outcome, LAUNCH_MEMORY_FAULT);
    launch.grid_size[0] = 64;
    must(run(module, "fill", launch));
    device_release(device, out);
    assert_int_not_equal(new_words(64), out);
    assert_false(run(module, "fill", launch));
    must_fail(device_allocate(&ignored, device, UINT64_MAX, &err), "out of memory");
}

TEST(addresses_repeat_from_device_to_device) {
    uint64_t addresses[2];
    for (size_t i = 0; i < 2; i++) {
        Device *fresh = open_device("gfx906");
        must(device_allocate(&addresses[i], fresh, 100, &err));
        device_close(fresh);
    }
    assert_int_equal(addresses[0], addresses[1]);
}

enum { TASKS = 32, ITEMS = 512 };

// cmocka's assertions are for one thread only. Odd tasks load a module of their own.
static void run_task(void *last_words, size_t index) {
    Error own_err;
    Module *own = index % 2 ? module_open(device, buffer_bytes(&file), (PrintSink){0}, &own_err) : module;
    const LoadedKernel *kernel = own ? module_find_kernel(own, "fill", &own_err) : NULL;
    uint64_t out = 0;
    uint32_t value = (uint32_t)index * 1000;
    Launch launch = {.dimensions = 1, .grid_size = {ITEMS}, ARGUMENTS(VALUE(out), VALUE(value))};
    LaunchResult result;
    if (kernel && device_allocate(&out, device, ITEMS * sizeof value, &own_err) &&
        kernel_run(&result, kernel, &launch, &own_err))
        (void)device_read((uint32_t *)last_words + index, device, out + (ITEMS - 1) * sizeof value,
                          sizeof value, &own_err);
    device_release(device, out);
    if (own != module)
        module_close(own);
}

TEST(threads_share_a_device_and_a_module) {
    uint32_t last_words[TASKS] = {0};
    parallel_for(TASKS, 8, run_task, last_words);
    for (size_t i = 0; i < TASKS; i++)
        assert_int_equal(last_words[i], i * 1000 + ITEMS - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_land_at_their_offsets),
        cmocka_unit_test(wrong_arguments_are_named),
        cmocka_unit_test(local_pointers_follow_the_fixed_lds_and_are_aligned),
        cmocka_unit_test(hip_gets_dynamic_lds_and_whole_groups),
        cmocka_unit_test(a_chosen_group_size_divides_the_grid),
        cmocka_unit_test(wrong_grids_are_refused),
        cmocka_unit_test(allocations_are_exact_and_not_zeroed),
        cmocka_unit_test(addresses_repeat_from_device_to_device),
        cmocka_unit_test(threads_share_a_device_and_a_module),
    };
    return cmocka_run_group_tests(tests, start, end);
}
