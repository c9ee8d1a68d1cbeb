#include "unit.h"

#include "harness/reference/reference.h"

static Reference *reference;
static Error err;

static ReferenceProgram *build(const char *source) {
    if (!reference)
        reference = reference_open(&err);
    if (!reference)
        fail_msg("%s; %s", err.message, err.note);
    StrList flags = {0};
    STRLIST_ADD(&flags, "-O0", "-D", "STEP=10", "-DSUM=1 + 2", "-cl-std=CL1.2");
    const TestDescription description = {
        .path = "a.program_test", .program = "a.program_test", .inline_source = bytes_of_text(source)};
    ReferenceProgram *program = reference_build(reference, &description, &flags, &err);
    strlist_free(&flags);
    return program;
}

static int close_reference(void **state __attribute__((unused))) {
    reference_close(reference);
    return 0;
}

TEST(every_kind_of_argument_reaches_the_kernel) {
    ReferenceProgram *program = build(
        "kernel void k(global int *out, int n, global ulong *rows, local int *a, local int *b, global int "
        "*none) {\n"
        "    int i = get_local_id(0);\n"
        "    global int *row = (global int *)rows[i];\n"
        "    a[i] = row[0]; b[i] = row[1]++;\n"
        "    barrier(CLK_LOCAL_MEM_FENCE);\n"
        "    printf(\"%d\\n\", n++);\n"
        "    out[i] = a[1 - i] * STEP + b[1 - i] + n * 100 + (none != 0) + get_global_id(0) * 1000 * (SUM);\n"
        "}");
    if (!program)
        fail_msg("%s; %s", err.message, err.note);
    const int32_t n = 4;
    const int32_t rows[] = {1, 2, 3, 4};
    const TestArgument arguments[] = {
        {.index = 0, .kind = ARGUMENT_BUFFER, .size = 12},
        {.index = 1, .kind = ARGUMENT_VALUE, .size = 4, .input = {(const uint8_t *)&n, 4}},
        {.index = 2,
         .kind = ARGUMENT_BUFFER_ARRAY,
         .size = 16,
         .parts = 2,
         .input = {(const uint8_t *)rows, 16}},
        {.index = 3, .kind = ARGUMENT_LOCAL, .size = 8},
        {.index = 4, .kind = ARGUMENT_NULL, .size = 64},
        {.index = 5, .kind = ARGUMENT_NULL, .size = 64},
    };
    TestCase test = {.kernel = "k",
                     .dimensions = 1,
                     .global_size = {2},
                     .local_size = {2},
                     .global_offset = {1},
                     .arguments = arguments,
                     .argument_count = COUNT_OF(arguments)};
    Buffer outputs[COUNT_OF(arguments)] = {0};
    if (!reference_run(outputs, program, &test, 0xff, &err))
        fail_msg("%s", err.message);
    assert_memory_equal(outputs[0].data, ((int32_t[]){3534, 6512, -1}), 12);
    assert_memory_equal(outputs[2].data, ((int32_t[]){1, 3, 3, 5}), 16);

    test.argument_count--;
    assert_false(reference_run(outputs, program, &test, 0, &err));
    assert_contains(err.message, "an argument is missing");
    test.kernel = "other";
    assert_false(reference_run(outputs, program, &test, 0, &err));
    assert_contains(err.message, "no kernel of that name");
    for (size_t i = 0; i < COUNT_OF(outputs); i++)
        buffer_free(&outputs[i]);
    reference_program_free(program);
}

TEST(a_failed_build_shows_the_log) {
    assert_null(build("\nkernel void k(void) { missing = 1; }"));
    assert_contains(err.note, ":2:");
    assert_contains(err.note, "missing");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_kind_of_argument_reaches_the_kernel),
        cmocka_unit_test(a_failed_build_shows_the_log),
    };
    return cmocka_run_group_tests(tests, NULL, close_reference);
}
