#include "scratch.h"

#include <fcntl.h>
#include <signal.h>
#include <sys/resource.h>
#include <sys/stat.h>

static Error err;

static void assert_listing(const char *folder, const char *expected) {
    StrList names = {0};
    Buffer text = {0};
    folder_list(&names, folder);
    strlist_join(&text, &names, " ");
    assert_string_equal(buffer_text(&text), expected);
    buffer_free(&text);
    strlist_free(&names);
}

TEST(a_reader_keeps_the_old_content) {
    scratch_write("replaced", "old");
    int fd = open("replaced", O_RDONLY | O_CLOEXEC);
    scratch_write("replaced", "newer");
    Buffer seen = {0};
    assert_true(file_read_fd(&seen, fd, "replaced", &err));
    assert_string_equal(buffer_text(&seen), "old");
    assert_string_equal(scratch_read("replaced").data, "newer");
    buffer_free(&seen);
    close(fd);
}

TEST(a_failed_write_changes_nothing) {
    assert_true(folder_create("full", &err));
    scratch_write("full/out", "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    signal(SIGXFSZ, SIG_IGN);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){4, usual.rlim_max});
    bool ok = file_write("full/out", bytes_of_text("more than fits"), &err);
    setrlimit(RLIMIT_FSIZE, &usual);
    assert_false(ok);
    assert_string_equal(err.message, "cannot write 'full/out': File too large");
    assert_string_equal(scratch_read("full/out").data, "old");
    assert_listing("full", "out");
}

TEST(a_link_is_written_through_even_before_its_target_exists) {
    assert_int_equal(symlink("target", "link"), 0);
    scratch_write("link", "first");
    assert_string_equal(scratch_read("target").data, "first");
    scratch_write("link", "second");
    assert_string_equal(scratch_read("target").data, "second");
}

TEST(a_pipe_is_written_in_place) {
    assert_int_equal(mkfifo("pipe", 0600), 0);
    int fd = open("pipe", O_RDONLY | O_NONBLOCK | O_CLOEXEC);
    scratch_write("pipe", "through");
    Buffer seen = {0};
    assert_true(file_read_fd(&seen, fd, "pipe", &err));
    assert_string_equal(buffer_text(&seen), "through");
    buffer_free(&seen);
    close(fd);
}

TEST(errors_name_the_file_and_the_cause) {
    Buffer content = {0};
    assert_false(file_read(&content, "absent", &err));
    assert_string_equal(err.message, "cannot read 'absent': No such file or directory");
    assert_false(file_read(&content, ".", &err));
    assert_string_equal(err.message, "cannot read '.': Is a directory");
    assert_false(file_write("absent/out", bytes_of_text(""), &err));
    assert_string_equal(err.message, "cannot write 'absent/out': No such file or directory");
    buffer_free(&content);
}

TEST(a_parent_that_cannot_be_created_gives_its_own_cause) {
    assert_int_equal(symlink("nowhere", "blocked"), 0);
    assert_false(folder_create("blocked/inner", &err));
    assert_string_equal(err.message, "cannot create the folder 'blocked/inner': File exists");
}

TEST(trees_are_created_listed_and_removed) {
    assert_true(folder_create("tree/b/deep/", &err) && folder_create("tree/b", &err) &&
                folder_create("kept", &err));
    scratch_write("tree/a", "");
    scratch_write("kept/file", "");
    assert_int_equal(symlink("../kept", "tree/c"), 0);
    assert_listing("tree", "a b c");
    assert_false(file_exists("tree/b") || folder_exists("tree/a"));
    folder_remove("tree");
    assert_false(folder_exists("tree"));
    assert_true(file_exists("kept/file"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_reader_keeps_the_old_content),
        cmocka_unit_test(a_failed_write_changes_nothing),
        cmocka_unit_test(a_link_is_written_through_even_before_its_target_exists),
        cmocka_unit_test(a_pipe_is_written_in_place),
        cmocka_unit_test(errors_name_the_file_and_the_cause),
        cmocka_unit_test(a_parent_that_cannot_be_created_gives_its_own_cause),
        cmocka_unit_test(trees_are_created_listed_and_removed),
    };
    return cmocka_run_group_tests(tests, scratch_enter, scratch_leave);
}
