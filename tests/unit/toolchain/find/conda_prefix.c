// The libraries are written here as conda writes them: the prefix, the string's rest, then the padding.
#include "scratch.h"

#include "base/os/path.h"
#include "toolchain/find/conda_prefix.h"

#include <unistd.h>

// Installs in `folder`, which the installer knew as `spelling`. One string holds the prefix twice.
static Digest installed(const char *folder, const char *spelling, const char *rest) {
    Arena arena = {0};
    Error err;
    assert_true(folder_create(path_join(&arena, folder, "conda-meta"), &err));
    const char *written = path_join(&arena, path_resolve(&arena, "."), spelling);
    Buffer library = {0};
    buffer_add(&library, "code", sizeof "code");
    buffer_printf(&library, "%s/lib/clang/19", written);
    buffer_add_zeros(&library, 255 - strlen(written) + 1);
    buffer_printf(&library, "-I%s/a:%s/%s", written, written, rest);
    buffer_add_zeros(&library, 2 * (255 - strlen(written)) + 1);
    Digest digest = conda_neutral_digest(buffer_bytes(&library), path_resolve(&arena, folder));
    buffer_free(&library);
    arena_free(&arena);
    return digest;
}

TEST(the_prefix_does_not_count) {
    assert_string_equal(installed("a", "a", "b").hex, installed("longer", "longer", "b").hex);
}

TEST(nor_does_a_link_to_it) {
    assert_int_equal(symlink("real", "link"), 0);
    assert_string_equal(installed("a", "a", "b").hex, installed("real", "link", "b").hex);
}

TEST(the_rest_of_a_rewritten_string_counts) {
    assert_string_not_equal(installed("a", "a", "b").hex, installed("a", "a", "c").hex);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_prefix_does_not_count),
        cmocka_unit_test(nor_does_a_link_to_it),
        cmocka_unit_test(the_rest_of_a_rewritten_string_counts),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
