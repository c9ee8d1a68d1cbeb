#include "scratch.h"

#include "ir/opencl_printf.h"

TEST(a_string_is_passed_by_value_in_whole_words) {
    static const struct {
        const char *name;
        const char *definition;
        const char *argument;
    } cases[] = {
        {"@s", "[4 x i8] c\"abc\\00\"", "[4 x i8] c\"abc\\00\")"},
        {"@s", "[5 x i8] c\"four\\00\", align 1", "[8 x i8] c\"four\\00\\00\\00\\00\")"},
        {"@s", "[2 x i8] c\"a\\00\", section \"x\"", "[4 x i8] c\"a\\00\\00\\00\")"},
        {"@\"s[1]\"", "[2 x i8] c\"a\\00\"", "[4 x i8] c\"a\\00\\00\\00\")"},
        {"@s", "[1 x i8] zeroinitializer", "[4 x i8] zeroinitializer)"},
        {"@s", "[99999999999 x i8] zeroinitializer", "[100000000000 x i8] zeroinitializer)"},
        {"@s", "[1 x i32] zeroinitializer", "ptr addrspace(4) noundef @s)"},
        {"@s", " x i8] [", "ptr addrspace(4) noundef @s)"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        Buffer module = {0}, mended = {0};
        buffer_printf(&module,
                      "  call i32 (ptr addrspace(4), ...) @printf(ptr addrspace(4) noundef @format, "
                      "ptr addrspace(4) noundef %s)\n%s = private addrspace(4) constant %s",
                      cases[i].name, cases[i].name, cases[i].definition);
        opencl_printf_mend(&mended, buffer_bytes(&module), false);
        buffer_replace_all(&mended, "@format, ", "=>");
        assert_contains(buffer_text(&mended), arena_printf(&scratch_arena, "=>%s\n", cases[i].argument));
        buffer_free(&mended);
        buffer_free(&module);
    }
}

TEST(only_clangs_declaration_does_not_name_printf) {
    static const struct {
        const char *source;
        bool is_named;
    } cases[] = {
        {"", false},
        {"int printf(__constant const char* st, ...) __attribute__((format(printf, 1, 2)));", false},
        {"int printf(__constant const char *st, ...)\n    __attribute__((format(printf, 1, 2)));", false},
        {"int printf(__constant const char* st, ...) __attribute__((format(printf, 1, 2))); int printf",
         true},
        {"int printf(__constant const char* st, ...)", true},
        {"(int)printf(\"a\")", true},
        {"format(printf, 1, 2)", true},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_int_equal(opencl_printf_is_named(bytes_of_text(cases[i].source)), cases[i].is_named);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_string_is_passed_by_value_in_whole_words),
                                       cmocka_unit_test(only_clangs_declaration_does_not_name_printf)};
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
