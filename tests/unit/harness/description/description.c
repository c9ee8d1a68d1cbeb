#include "scratch.h"

#include "harness/description/description.h"

#define HEAD "[config]\nprogram_source_file: k.cl\nkernel_name: k\n[test]\n"

#define assert_holds(bytes, type, ...)                                                                       \
    do {                                                                                                     \
        const type wanted[] = {__VA_ARGS__};                                                                 \
        assert_int_equal((bytes).size, sizeof wanted);                                                       \
        assert_memory_equal((bytes).data, wanted, sizeof wanted);                                            \
    } while (0)

static TestDescription description;
static Error err;

static bool try_read(const char *path, const char *text) {
    scratch_write(path, text);
    description_free(&description);
    return description_read(&description, path, &err);
}

static const TestCase *read_cases(const char *path, const char *text) {
    if (!try_read(path, text))
        fail_msg("%s", err.message);
    return description.cases.items;
}

static const TestArgument *read_arguments(const char *lines) {
    return read_cases("t.program_test", arena_printf(&scratch_arena, HEAD "%s", lines))->arguments;
}

TEST(tests_inherit_from_config) {
    const TestCase *cases =
        read_cases("k.hip", "/*! Doxygen. */\n/*!\n[config]\nname: all # comment\n"
                            "kernel_name: a\ndimensions: 2\nglobal_size: 8 4 9\nlocal_size: 2 2 0\n"
                            "build_options: -D A='b c'\nclc_version_min: 12\n"
                            "require_device_extensions: x y\n"
                            "[test]\nglobal_offset: 1 2 3\ndynamic_lds: 0x100\n"
                            "[ test ]\nname: second: one\nkernel_name: ns::b\ndimensions: 1\n"
                            "local_size: NULL\nexpect_test_fail: true\n"
                            "expect_output: a\\tb\\x23\\\\\\n\n!*/\n");
    assert_string_equal(description.name, "all");
    assert_string_equal(description.program, "k.hip");
    assert_string_equal(description.build_options.items[1], "A=b c");
    assert_int_equal(description.clc_version_min, 12);
    assert_int_equal(description.required_extensions.count, 2);
    assert_int_equal(description.cases.count, 2);
    assert_string_equal(cases[0].name, "a");
    assert_int_equal(cases[0].line, 12);
    assert_memory_equal(cases[0].global_size, ((uint32_t[]){8, 4, 1}), 12);
    assert_memory_equal(cases[0].local_size, ((uint32_t[]){2, 2, 1}), 12);
    assert_memory_equal(cases[0].global_offset, ((uint64_t[]){1, 2, 0}), 24);
    assert_int_equal(cases[0].dynamic_lds, 256);
    assert_false(cases[0].expects_failure);
    assert_string_equal(cases[1].name, "second: one");
    assert_string_equal(cases[1].kernel, "ns::b");
    assert_memory_equal(cases[1].global_size, ((uint32_t[]){8, 1, 1}), 12);
    assert_memory_equal(cases[1].local_size, ((uint32_t[]){0, 0, 0}), 12);
    assert_int_equal(cases[1].dynamic_lds, 0);
    assert_true(cases[1].expects_failure);
    assert_string_equal(cases[1].expected_output, "a\tb#\\\n");
}

TEST(any_editor_may_write_the_file) {
    const TestCase *test = read_cases(
        "t.program_test", "\xef\xbb\xbf[config]\r\nprogram_binary_file:\tk.hsaco\r\n[test]\r\n"
                          "\tkernel_name :k\r\narg_in:\t0\tbuffer int[3] 1 \\ # more\r\n\t2 \\\r\n3");
    assert_string_equal(description.program, "./k.hsaco");
    assert_holds(test->arguments[0].input, int32_t, 1, 2, 3);

    test = read_cases(
        "k.cl", "/*!\n[config]\u00a0\n[test]\n\u00a0 kernel_name\u00a0:\u00a0 k\u00a0\nname: \u00e0\n!*/");
    assert_string_equal(test->kernel, "k");
    assert_string_equal(test->name, "\u00e0");
}

static const char *with_line_ends(const char *text, const char *end) {
    Buffer changed = {0};
    buffer_add_text(&changed, text);
    buffer_replace_all(&changed, "\n", end);
    text = arena_text(&scratch_arena, buffer_text(&changed));
    buffer_free(&changed);
    return text;
}

TEST(every_line_end_counts_as_one_line) {
    static const char *const ends[] = {"\n", "\r", "\r\n", "\r\r\n"};
    for (size_t i = 0; i < COUNT_OF(ends); i++) {
        const TestCase *test =
            read_cases("t.program_test",
                       with_line_ends("[config] # a\n\n[program source]\n// b\n\n[test]\nkernel_name: k\n"
                                      "arg_in: 0 buffer int[2] 1 \\\n 2\n",
                                      ends[i]));
        assert_int_equal(test->line, 6);
        assert_string_equal(description.inline_source.data, with_line_ends("// b\n\n", ends[i]));
        assert_holds(test->arguments[0].input, int32_t, 1, 2);

        const char *source = with_line_ends("// a\n\n/*!\n[config]\n\n[test]\nkernel: k\n!*/\n", ends[i]);
        assert_true(description_is_present("k.cl", bytes_of_text(source)));
        assert_false(try_read("k.cl", source));
        assert_contains(err.message, "k.cl:7:");
        assert_false(try_read("k.cl", with_line_ends("\n/*!\n[config]\n\n*/\n", ends[i])));
        assert_contains(err.message, "k.cl:5:");
    }
}

TEST(source_runs_to_the_next_section) {
    const TestCase *test = read_cases("t.program_test", "[config]\n[program source]\n#define A \\\n[i]\n"
                                                        "[test]\nkernel_name: k\n");
    assert_true(bytes_equal(description.inline_source, bytes_of_text("#define A \\\n[i]\n")));
    assert_int_equal(test->line, 5);
    assert_memory_equal(test->local_size, ((uint32_t[]){1, 1, 1}), 12);
}

TEST(only_a_comment_with_sections_holds_tests) {
    assert_true(description_is_present("a.program_test", (Bytes){0}));
    assert_true(description_is_present("a.cl", bytes_of_text("/*! x */ /*![config]!*/")));
    assert_true(description_is_present("a.cl", bytes_of_text("/*!\n[confg]\n[test]\n")));
    assert_false(description_is_present("a.cl", bytes_of_text("/*! see [config] */\n[config]\n")));
    assert_false(description_is_present("a.cl", (Bytes){0}));
}

TEST(literals_are_read_as_in_c) {
    const TestArgument *arguments =
        read_arguments("arg_in: 0 char4 255 -129 0X7f 010\n"
                       "arg_in: 1 long2 0xffffffffffffffff -9223372036854775808\n"
                       "arg_in: 2 buffer float[6] 0x1.8p1 -0.0 -Infinity NaN 1e39 0x1p-149\n"
                       "arg_in: 3 half4 1 -2 0x1p-24 2051\n"
                       "arg_in: 4 buffer short3[2] repeat 1 2\n");
    assert_holds(arguments[0].input, int8_t, -1, 127, 127, 8);
    assert_holds(arguments[1].input, int64_t, -1, INT64_MIN);
    assert_holds(arguments[2].input, uint32_t, 0x40400000, 0x80000000, 0xff800000, 0x7fc00000, 0x7f800000, 1);
    assert_holds(arguments[3].input, uint16_t, 0x3c00, 0xc000, 1, 0x6802);
    assert_holds(arguments[4].input, int16_t, 1, 2, 1, 0, 2, 1, 2, 0);
}

TEST(both_lines_of_an_argument_are_merged) {
    const TestArgument *arguments = read_arguments("arg_out: 1 buffer float[1] 2 tolerance 3 ulp\n"
                                                   "arg_in: 0 buffer int[1] 7\n"
                                                   "arg_in: 1 buffer uchar[4] 1 2 3 4\n"
                                                   "arg_out: 0 buffer short[2] reference tolerance 5\n");
    assert_holds(arguments[0].input, int32_t, 7);
    assert_true(arguments[0].is_output);
    assert_null(arguments[0].expected.data);
    assert_int_equal(arguments[0].tolerance.integer_amount, 5);
    assert_holds(arguments[1].input, uint8_t, 1, 2, 3, 4);
    assert_holds(arguments[1].expected, uint32_t, 0x40000000);
    assert_int_equal(arguments[1].input_type.scalar, SCALAR_U8);
    assert_int_equal(arguments[1].output_type.scalar, SCALAR_F32);
    assert_true(arguments[1].tolerance.in_ulp && arguments[1].tolerance.amount == 3);
}

TEST(every_kind_of_argument_is_known) {
    const TestArgument *arguments =
        read_arguments("arg_in: 0 buffer int[5] NULL\narg_in: 1 local 64\n"
                       "arg_in: 2 buffers[2] char[2] 1 2 3 4\n"
                       "arg_out: 3 image float4 0 0 0 0 image_type 1d image_width 1 "
                       "image_channel_order RGBA image_channel_data_type FLOAT\n"
                       "arg_in: 4 sampler normalized_coords 0 addressing_mode NONE "
                       "filter_mode LINEAR\n");
    const ArgumentKind kinds[] = {ARGUMENT_NULL, ARGUMENT_LOCAL, ARGUMENT_BUFFER_ARRAY, ARGUMENT_IMAGE,
                                  ARGUMENT_SAMPLER};
    for (size_t i = 0; i < COUNT_OF(kinds); i++)
        assert_int_equal(arguments[i].kind, kinds[i]);
    assert_int_equal(arguments[0].size, 20);
    assert_int_equal(arguments[1].size, 64);
    assert_int_equal(arguments[2].parts, 2);
    assert_holds(arguments[2].input, int8_t, 1, 2, 3, 4);
}

TEST(random_values_are_fixed) {
    const TestArgument *arguments =
        read_arguments("arg_in: 0 buffer ulong[2] random\narg_in: 1 buffer float[1000] random\n");
    // SplitMix64's first numbers for the seed 0.
    assert_holds(arguments[0].input, uint64_t, 0xe220a8397b1dcdaf, 0x6e789e6aa1b965f4);
    const float *values = (const void *)arguments[1].input.data;
    size_t negative = 0;
    for (size_t i = 0; i < 1000; i++) {
        assert_true(values[i] >= -1 && values[i] <= 1);
        negative += values[i] < 0;
    }
    assert_in_range(negative, 400, 600);
}

TEST(data_files_lie_beside_the_tests) {
    static const char npy[] =
        "\x93NUMPY\1\0\x3a\0{'descr': '|u1', 'fortran_order': False, 'shape': (2, 3)}\nabcdef";
    assert_true(folder_create("sub", &err));
    assert_true(file_write("sub/a.npy", (Bytes){(const uint8_t *)npy, sizeof npy - 1}, &err));
    scratch_write("sub/a.raw", "abcd");
    const TestCase *test =
        read_cases("sub/t.program_test", HEAD "arg_in: 0 buffer uchar3[2] file a.npy\n"
                                              "arg_out: 1 buffer short[2] file a.raw tolerance 1\n");
    assert_string_equal(description.program, "sub/k.cl");
    assert_holds(test->arguments[0].input, char, 'a', 'b', 'c', 0, 'd', 'e', 'f', 0);
    assert_holds(test->arguments[1].expected, int16_t, 0x6261, 0x6463);
    assert_false(try_read("sub/t.program_test", HEAD "arg_in: 0 buffer char[6] file a.npy"));
    assert_contains(err.message, "sub/a.npy: holds values of type uchar");
    assert_false(try_read("sub/t.program_test", HEAD "arg_in: 0 buffer int[2] file a.raw"));
    assert_contains(err.message, "holds 4 bytes");
}

TEST(mistakes_name_the_line_and_the_cure) {
    static const struct {
        const char *text, *message, *note;
    } mistakes[] = {
        {"", ":1: there is no [config]", ""},
        {"[config]", ":1: no program", ""},
        {"name: a", ":1: 'name' stands outside", ""},
        {"[test]", ":1: [config] must come before", ""},
        {"[config]\n[test]\n\n", ":2: the test names no kernel", ""},
        {"[config]\nexpect_build_fail: 1\n[test]", ":3: a program with expect_build_fail", ""},
        {HEAD "[config]", ":5: a file has only one", ""},
        {HEAD "[program source]", ":5: the program is given twice", ""},
        {HEAD "[tset]", ":5: unknown section", "[test]"},
        {HEAD "name: a \\\n b\nglobal_sise: 1", ":7: unknown key", "'global_size'"},
        {HEAD "build_options: -g", "belongs in [config]", ""},
        {HEAD "name:", "has no value", ""},
        {HEAD "1 2 3", ":5: expected 'key: value'", "\\"},
        {HEAD "expect_test_fail: yes", "true or false", ""},
        {HEAD "expect_output: \\q", "unknown escape", ""},
        {HEAD "dimensions: 4", ":4: dimensions must be", ""},
        {HEAD "dimensions: 2\nglobal_size: 4", "global_size needs 2 numbers", ""},
        {HEAD "global_size: 4294967296", "up to 4294967295", ""},
        {HEAD "global_size: 1 1 1 1", "at most three", ""},
        {HEAD "arg_in: 1 int 1", "for argument 0", ""},
        {HEAD "arg_in: -1 int 1", "index", ""},
        {HEAD "arg_in: 0 flaot 1", "unknown type", "'float'"},
        {HEAD "arg_in: 0 bufer int[1] 1", "unknown type", "'buffer'"},
        {HEAD "arg_in: 0 int 1.5", "not a value of type int", ""},
        {HEAD "arg_in: 0 ulong 18446744073709551616", "not a value", ""},
        {HEAD "arg_in: 0 int 1 2", "expected 1 value, found 2", ""},
        {HEAD "arg_in: 0 buffer int[3] 1 2", "expected 3 values, found 2", "repeat"},
        {HEAD "arg_in: 0 buffer int[3] repaet 1", "not a value", "'repeat'"},
        {HEAD "arg_in: 0 buffer int[3] repeat", "at least one", ""},
        {HEAD "arg_in: 0 buffer int 1", "length in brackets", ""},
        {HEAD "arg_in: 0 buffer int[0]", "at least 1", ""},
        {HEAD "arg_in: 0 buffers[65536] double16[1073741824] random", "1024 MiB", ""},
        {HEAD "arg_in: 0 buffer int[1] file missing.npy", "missing.npy", ""},
        {HEAD "arg_in: 0 buffer int[1] file .", "not a regular file", ""},
        {HEAD "arg_in: 0 buffer int[1] 1 tolerance 1", "only arg_out", ""},
        {HEAD "arg_in: 0 int 1\narg_in: 0 int 1", ":6: argument 0 already has", ""},
        {HEAD "arg_in: 0 int 1\narg_out: 0 buffer int[1] 1", "same kind", ""},
        {HEAD "arg_in: 0 buffer int[1] 1\narg_out: 0 buffer long[1] 1", "8 bytes here, but 4", ""},
        {HEAD "arg_out: 0 int 1", "must be a buffer", ""},
        {HEAD "arg_out: 0 buffer int[1] random", "cannot be random", ""},
        {HEAD "arg_out: 0 buffer int[1] 1 tolerance 1 ulp", "has no ulp", ""},
        {HEAD "arg_out: 0 buffer float[1] 1 tolerance nan", "from 0 up", ""},
        {HEAD "arg_out: 0 buffer float[1] 1 tolerance 1 ulps", "unexpected 'ulps'", "N ulp"},
    };
    for (size_t i = 0; i < COUNT_OF(mistakes); i++) {
        if (try_read("t.program_test", mistakes[i].text))
            fail_msg("accepted: %s", mistakes[i].text);
        assert_contains(err.message, "t.program_test:");
        assert_contains(err.message, mistakes[i].message);
        assert_contains(err.note, mistakes[i].note);
    }
    assert_false(try_read("k.cl", "\n/*!\n[config]\n*/"));
    assert_contains(err.message, "k.cl:4: the comment that holds the tests must end with !*/");
    assert_false(try_read("k.cl", "/*![config]!*/\n/*![test]!*/"));
    assert_contains(err.message, "k.cl:2: a second comment");
}

TEST(a_file_cut_anywhere_is_read_or_refused) {
    const char *whole =
        "/*!\n" HEAD "expect_output: \\x41\\n\narg_out: 0 buffers[2] int3[1] repeat 1 \\\n 2 tolerance 1\n";
    for (int size = 0; size <= (int)strlen(whole); size++) {
        if (try_read("k.cl", arena_printf(&scratch_arena, "%.*s!*/", size, whole)))
            assert_non_null(description.program);
        else
            assert_contains(err.message, "k.cl:");
    }
}

static int leave(void **state) {
    description_free(&description);
    return scratch_leave(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(tests_inherit_from_config),
        cmocka_unit_test(any_editor_may_write_the_file),
        cmocka_unit_test(every_line_end_counts_as_one_line),
        cmocka_unit_test(source_runs_to_the_next_section),
        cmocka_unit_test(only_a_comment_with_sections_holds_tests),
        cmocka_unit_test(literals_are_read_as_in_c),
        cmocka_unit_test(both_lines_of_an_argument_are_merged),
        cmocka_unit_test(every_kind_of_argument_is_known),
        cmocka_unit_test(random_values_are_fixed),
        cmocka_unit_test(data_files_lie_beside_the_tests),
        cmocka_unit_test(mistakes_name_the_line_and_the_cure),
        cmocka_unit_test(a_file_cut_anywhere_is_read_or_refused),
    };
    return cmocka_run_group_tests(tests, scratch_enter, leave);
}
