#include "unit.h"

#include "base/error.h"
#include "base/message.h"

#include <errno.h>

TEST(lines_are_split_by_their_shape) {
    Bytes log = bytes_of_text("a: b.cl:1:2: fatal error: x: note: y\n"
                              "error: quoted\n"
                              "~~~~~  ^\n"
                              "error: unknown argument\n"
                              "   12 | warning: quoted\n"
                              "no error: here");
    const struct {
        Severity severity;
        const char *place, *text;
    } expected[] = {{SEVERITY_ERROR, "a: b.cl:1:2: ", "x: note: y"},
                    {SEVERITY_NONE, "", "error: quoted"},
                    {SEVERITY_NONE, "", "~~~~~  ^"},
                    {SEVERITY_ERROR, "", "unknown argument"},
                    {SEVERITY_NONE, "", "   12 | warning: quoted"},
                    {SEVERITY_NONE, "", "no error: here"}};
    LogLine line;
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        assert_true(log_next_line(&line, &log));
        assert_int_equal(line.severity, expected[i].severity);
        assert_true(bytes_equal(line.place, bytes_of_text(expected[i].place)));
        assert_true(bytes_equal(line.text, bytes_of_text(expected[i].text)));
    }
    assert_false(log_next_line(&line, &log));
}

TEST(errors_say_their_kind) {
    Error err;
    (void)error_system(&err, ENOMEM, "cannot read");
    assert_int_equal(err.kind, ERROR_NO_MEMORY);
    (void)(error_in_log(&err, ERROR_USAGE) || error_context(&err, "cannot build"));
    assert_string_equal(err.message, "cannot build");
    assert_true(err.kind == ERROR_USAGE && !err.in_log);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(lines_are_split_by_their_shape),
                                       cmocka_unit_test(errors_say_their_kind)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
