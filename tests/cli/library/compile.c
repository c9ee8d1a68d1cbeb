// hsacc_compile, on sources and on the files that compile.sh makes.
#include "unit.h"

#include <hsacc/hsacc.h>
#include <pthread.h>
#include <stdio.h>
#include <string.h>

#define TEXT(name, text) ((hsacc_input){name, text, sizeof(text) - 1})
#define CALLER TEXT("caller.cl", "int value(void); kernel void k(global int *out) { *out = value(); }")
#define UNUSED __attribute__((unused))

static hsacc_device *device;

static hsacc_status compile(hsacc_output **output, const hsacc_input *inputs, size_t count,
                            const char *flag) {
    hsacc_compile_options options = {sizeof options, &flag, 1};
    return hsacc_compile(output, hsacc_device_target(device), inputs, count, flag ? &options : NULL);
}

// What the only kernel stores, or -1.
static int build_and_run(const hsacc_input *inputs, size_t count, const char *flag) {
    hsacc_output *output;
    hsacc_module *module = NULL;
    hsacc_kernel *kernel;
    hsacc_address out = 0;
    int value = -1;
    hsacc_launch_options options = {.struct_size = sizeof options, .dimensions = 1, .grid_size = {1}};
    if (compile(&output, inputs, count, flag) ||
        hsacc_module_open_memory(&module, device, output->data, output->size) ||
        hsacc_module_find_kernel(&kernel, module, NULL) || hsacc_allocate(&out, device, sizeof value) ||
        hsacc_launch(kernel, &options, &(hsacc_argument){&out, sizeof out}, 1) ||
        hsacc_copy_from_device(&value, device, out, sizeof value))
        fprintf(stderr, "%s\n", hsacc_last_error());
    hsacc_free(device, out);
    hsacc_module_close(module);
    hsacc_output_free(output);
    return value;
}

// Lasts until the next call.
static hsacc_input read_input(const char *name) {
    static char bytes[1 << 16];
    FILE *file = fopen(name, "rb");
    assert_non_null(file);
    hsacc_input input = {name, bytes, fread(bytes, 1, sizeof bytes, file)};
    fclose(file);
    return input;
}

static void assert_holds(const char *text, const char *part) {
    if (!strstr(text, part))
        fail_msg("'%s' lacks '%s'", text, part);
}

static void compiles_hip(void **state UNUSED) {
    hsacc_input input = TEXT("k", "\xef\xbb\xbf__global__ void k(int *out) { *out = 6 + __LINE__; }");
    assert_int_equal(build_and_run(&input, 1, "-xhip"), 7);
}

static void *compile_number(void *context) {
    int *number = context;
    char flag[32];
    snprintf(flag, sizeof flag, "-DN=%d", *number);
    *number = build_and_run(&TEXT("k.cl", "kernel void k(global int *out) { *out = N * N; }"), 1, flag);
    return NULL;
}

static void threads_keep_their_flags(void **state UNUSED) {
    int numbers[] = {2, 3, 4};
    pthread_t threads[3];
    for (int i = 0; i < 3; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, compile_number, &numbers[i]), 0);
    for (int i = 0; i < 3; i++)
        pthread_join(threads[i], NULL);
    assert_memory_equal(numbers, ((int[]){4, 9, 16}), sizeof numbers);
}

static void links_its_own_bitcode(void **state UNUSED) {
    hsacc_output *bitcode;
    assert_int_equal(compile(&bitcode, &TEXT("v.cl", "int value(void) { return 5; }"), 1, "-emit-llvm"), 0);
    assert_memory_equal(bitcode->data, "BC", 2);
    assert_int_equal(build_and_run((hsacc_input[]){CALLER, {"v", bitcode->data, bitcode->size}}, 2, NULL), 5);
    hsacc_output_free(bitcode);
}

static void links_bundles(void **state UNUSED) {
    assert_int_equal(build_and_run((hsacc_input[]){CALLER, read_input("objects")}, 2, NULL), 42);
    assert_int_equal(build_and_run((hsacc_input[]){CALLER, read_input("compressed")}, 2, NULL), 42);
    hsacc_output *output;
    assert_int_equal(compile(&output, (hsacc_input[]){CALLER, read_input("other")}, 2, NULL),
                     HSACC_ERROR_COMPILE);
    assert_holds(hsacc_last_error(), "'other': no entry to link for gfx906");
    hsacc_output_free(output);
}

static void returns_the_log(void **state UNUSED) {
    hsacc_output *output;
    assert_int_equal(compile(&output, &TEXT("w.cl", "#warning odd\nkernel void k(void) {}"), 1, NULL), 0);
    assert_holds(output->log, "w.cl:1:2: warning: odd");
    hsacc_output_free(output);
    assert_int_equal(compile(&output, &TEXT("no/such \"e\".cl", "\nwrong;"), 1, NULL), HSACC_ERROR_COMPILE);
    assert_null(output->data);
    assert_holds(output->log, "no/such \"e\".cl:2:1: error");
    assert_holds(hsacc_last_error(), "no/such \"e\".cl:2:1: error");
    hsacc_output_free(output);
}

static void refuses_wrong_requests(void **state UNUSED) {
    const char *const flags[] = {"-ofile", "-MD", "-mcpu=gfx900", "k.cl", "-c"};
    hsacc_output *output;
    for (size_t i = 0; i < sizeof flags / sizeof *flags; i++) {
        assert_int_equal(compile(&output, (hsacc_input[]){CALLER, CALLER}, 2, flags[i]),
                         HSACC_ERROR_INVALID_ARGUMENT);
        assert_null(output);
    }
    assert_int_equal(compile(&output, &CALLER, 0, NULL), HSACC_ERROR_INVALID_ARGUMENT);
    assert_int_equal(compile(&output, &(hsacc_input){0}, 1, NULL), HSACC_ERROR_INVALID_ARGUMENT);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(compiles_hip),          cmocka_unit_test(threads_keep_their_flags),
        cmocka_unit_test(links_its_own_bitcode), cmocka_unit_test(links_bundles),
        cmocka_unit_test(returns_the_log),       cmocka_unit_test(refuses_wrong_requests),
    };
    if (hsacc_device_open_simulator(&device, "gfx906", NULL) != HSACC_OK)
        return 1;
    int failed = cmocka_run_group_tests(tests, NULL, NULL);
    hsacc_device_close(device);
    return failed;
}
