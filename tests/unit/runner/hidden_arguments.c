#include "kernels.h"

#include <stdio.h>

static const char source[] =
    "kernel void shape(global uint *out) {\n"
    "  for (int d = 0; d < 3; d++)\n"
    "    if (get_global_id(d) != get_global_offset(d) + get_global_size(d) - 1) return;\n"
    "  *out++ = get_work_dim();\n"
    "  for (int d = 0; d < 3; d++) {\n"
    "    *out++ = get_global_offset(d); *out++ = get_global_size(d);\n"
    "    *out++ = get_num_groups(d); *out++ = get_local_size(d);\n"
    "  }\n"
    "}\n"
    "kernel void say(int n) { printf(\"n is %d\\n\", n); }\n"
    "__attribute__((noinline)) void put(uint *generic_pointer, uint n) { *generic_pointer = n; }\n"
    "kernel void apertures(global uint *out) {\n"
    "  local uint shared; uint own;\n"
    "  put(&shared, 11); put(&own, 22);\n"
    "  out[0] = shared; out[1] = own;\n"
    "}\n";

// OpenCL C does not allow recursion.
static const char recursive[] = BARE_HIP "__device__ __attribute__((noinline)) int sum(int n) {\n"
                                         "  volatile int kept[16]; kept[n % 16] = n;\n"
                                         "  int rest = n ? sum(n - 1) : 0;\n"
                                         "  return rest + kept[n % 16];\n"
                                         "}\n"
                                         "__global__ void recurse(int *out, int n) { *out = sum(n); }\n";

// The one setting of gfx906 that v2 can express.
static const char oldest_gfx906[] = "gfx906:sramecc-:xnack-";

static Buffer compile_for(const char *target, unsigned version, const char *name, const char *text) {
    need_version(version);
    char flags[96];
    (void)snprintf(flags, sizeof flags, "-mcpu=%s -mcode-object-version=%u %s", target, version,
                   text == source ? "-cl-std=CL2.0" : "");
    return compile(name, flags, text);
}

static void check_shape(Module *module) {
    uint64_t out = new_words(13);
    // The last work-item reports, and its group is a partial one.
    must(run(module, "shape",
             (Launch){.dimensions = 3,
                      .grid_size = {70, 9, 5},
                      .group_size = {16, 4, 3},
                      .grid_offset = {100, 20, 3},
                      ARGUMENTS(VALUE(out))}));
    assert_words(out, 3, 100, 70, 5, 6, 20, 9, 3, 1, 3, 5, 2, 2);
    must(run(module, "shape",
             (Launch){.dimensions = 1,
                      .grid_size = {128, 7, 7},
                      .group_size = {64, 7, 7},
                      .grid_offset = {5, 7, 7},
                      ARGUMENTS(VALUE(out))}));
    assert_words(out, 1, 5, 128, 2, 64, 0, 1, 1, 1, 0, 1, 1, 1);
}

static void check_printf(Module *module) {
    Buffer text = {0};
    int32_t n = -42;
    must(run(module, "say", (Launch){ONE_ITEM, ARGUMENTS(VALUE(n)), .print = {append_text, &text}}));
    assert_string_equal(buffer_text(&text), "n is -42\n");
    must(run(module, "say", (Launch){ONE_ITEM, ARGUMENTS(VALUE(n))}));
    buffer_free(&text);
}

static void check_stack(unsigned version) {
    Module *module = load_on(device, compile_for(oldest_gfx906, version, "k.hip", recursive));
    uint64_t out = new_words(1);
    uint32_t depth = 100;
    must(run(module, "recurse", (Launch){ONE_ITEM, ARGUMENTS(VALUE(out), VALUE(depth))}));
    assert_words(out, 5050);
    module_close(module);
}

// gfx8 has no registers for them: it reads the queue, or from v5 on two hidden arguments.
static void check_apertures(unsigned version) {
    Buffer file = compile_for("gfx803", version, "k.cl", source);
    Device *gfx803 = open_device("gfx803");
    Module *module = load_on(gfx803, file);
    uint64_t out;
    uint32_t got[2];
    must(device_allocate(&out, gfx803, sizeof got, &err));
    must(run(module, "apertures", (Launch){ONE_ITEM, ARGUMENTS(VALUE(out))}));
    must(device_read(got, gfx803, out, sizeof got, &err));
    assert_int_equal(got[0], 11);
    assert_int_equal(got[1], 22);
    module_close(module);
    device_close(gfx803);
}

static void check_version(unsigned version) {
    Module *module = load_on(device, compile_for(oldest_gfx906, version, "k.cl", source));
    check_shape(module);
    check_printf(module);
    module_close(module);
    check_stack(version);
    check_apertures(version);
}

TEST(version_2) {
    check_version(2);
}
TEST(version_3) {
    check_version(3);
}
TEST(version_4) {
    check_version(4);
}
TEST(version_5) {
    check_version(5);
}
TEST(version_6) {
    check_version(6);
}

TEST(hip_prints_through_hostcalls) {
    Module *module =
        load("k.hip", "",
             "#include <hip/hip_runtime.h>\n"
             "__global__ void say(int n) { printf(\"%s %d\\n\", \"item\", n + threadIdx.x); }\n");
    Buffer text = {0};
    int32_t n = 7;
    must(run(module, "say",
             (Launch){.dimensions = 1,
                      .grid_size = {2},
                      ARGUMENTS(VALUE(n)),
                      .timeout_seconds = 60,
                      .print = {append_text, &text}}));
    assert_string_equal(buffer_text(&text), "item 7\nitem 8\n");
    buffer_free(&text);
    module_close(module);
}

static int start(void **state) {
    kernels_start(state);
    device_close(device);
    device = open_device(oldest_gfx906);
    return 0;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_2), cmocka_unit_test(version_3),
        cmocka_unit_test(version_4), cmocka_unit_test(version_5),
        cmocka_unit_test(version_6), cmocka_unit_test(hip_prints_through_hostcalls),
    };
    return cmocka_run_group_tests(tests, start, kernels_end);
}
