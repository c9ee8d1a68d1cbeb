#include "unit.h"

#include "format/object/demangle.h"

TEST(only_mangled_names_change) {
    static const char *const cases[][2] = {
        {"_Z5saxpyifPKfPf", "saxpy(int, float, float const*, float*)"},
        {"_Z13get_global_idj", "get_global_id(unsigned int)"},
        {"_Z4loadPU3AS1f", "load(float AS1*)"},
        {"gemm", "gemm"},
        {"f", "f"}, // as a type, this would be "float"
        {"_Z99short", "_Z99short"},
        {"", ""},
    };
    Arena arena = {0};
    for (size_t i = 0; i < COUNT_OF(cases); i++)
        assert_string_equal(demangle(&arena, cases[i][0]), cases[i][1]);
    arena_free(&arena);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(only_mangled_names_change),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
