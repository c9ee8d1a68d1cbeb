#include "scratch.h"

TEST(paths_come_apart) {
    static const char *const cases[][5] = {
        // path, folder, name, suffix, without suffix
        {"a/b.tar.gz", "a", "b.tar.gz", ".gz", "a/b.tar"},
        {"k.cl", ".", "k.cl", ".cl", "k"},
        {"/k", "/", "k", "", "/k"},
        {"a.d//.hidden", "a.d", ".hidden", "", "a.d//.hidden"},
        {"a/", "a", "", "", "a/"},
        {"", ".", "", "", ""},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        assert_string_equal(path_folder(&scratch_arena, cases[i][0]), cases[i][1]);
        assert_string_equal(path_name(cases[i][0]), cases[i][2]);
        assert_string_equal(path_suffix(cases[i][0]), cases[i][3]);
        assert_string_equal(path_without_suffix(&scratch_arena, cases[i][0]), cases[i][4]);
    }
}

TEST(paths_join) {
    assert_string_equal(path_join(&scratch_arena, "a", "b"), "a/b");
    assert_string_equal(path_join(&scratch_arena, "a/", "b"), "a/b");
    assert_string_equal(path_join(&scratch_arena, "a", "/b"), "/b");
    assert_string_equal(path_join(&scratch_arena, "", "b"), "b");
}

TEST(spellings_of_a_future_file_resolve_alike) {
    Error err;
    assert_true(folder_create("real", &err));
    assert_int_equal(symlink("real", "alias"), 0);
    assert_int_equal(symlink("alias/out", "dangling"), 0);
    static const char *const spellings[] = {"real/out",           "./real//out",         "alias/out",
                                            "real/absent/../out", "absent/../alias/out", "dangling"};
    for (size_t i = 0; i < COUNT_OF(spellings); i++)
        assert_string_equal(path_resolve(&scratch_arena, spellings[i]),
                            path_join(&scratch_arena, scratch_folder, "real/out"));
}

TEST(a_loop_of_links_ends) {
    assert_int_equal(symlink("loop", "loop"), 0);
    assert_string_equal(path_resolve(&scratch_arena, "loop"),
                        path_join(&scratch_arena, scratch_folder, "loop"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(paths_come_apart),
        cmocka_unit_test(paths_join),
        cmocka_unit_test(spellings_of_a_future_file_resolve_alike),
        cmocka_unit_test(a_loop_of_links_ends),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
