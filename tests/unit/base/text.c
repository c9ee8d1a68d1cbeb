#include "unit.h"

#include "base/text.h"

TEST(arguments_split_as_in_a_response_file) {
    static const char *const cases[][2] = {
        {" a\tb\r\nc ", "a|b|c"},
        {"-DX=\"a b\" 'c d'e", "-DX=a b|c de"},
        {"a\\ b \"q\\\"q\" 'back\\slash'", "a b|q\"q|back\\slash"},
        {"a \"\" b", "a||b"},
        {"a \\\n b \\\r\n c", "a|b|c"},
        {"\"never closed", "never closed"},
        {"end\\", "end\\"},
    };
    for (size_t i = 0; i < COUNT_OF(cases); i++) {
        StrList arguments = {0};
        Buffer joined = {0};
        text_split_arguments(&arguments, cases[i][0]);
        strlist_join(&joined, &arguments, "|");
        assert_string_equal(buffer_text(&joined), cases[i][1]);
        buffer_free(&joined);
        strlist_free(&arguments);
    }
}

TEST(commands_are_quoted_for_a_shell) {
    StrList arguments = {0};
    Buffer text = {0};
    STRLIST_ADD(&arguments, "cc", "-DX=1", "a b", "", "it's", "$HOME");
    text_add_command(&text, &arguments);
    assert_string_equal(buffer_text(&text), "cc -DX=1 'a b' '' 'it'\\''s' '$HOME'");
    buffer_free(&text);
    strlist_free(&arguments);
}

static const char *suggest(const char *typed) {
    static const char *const candidates[] = {"inspect", "extract", "test", "text"};
    Suggestion suggestion = {.typed = typed};
    for (size_t i = 0; i < COUNT_OF(candidates); i++)
        suggestion_offer(&suggestion, candidates[i]);
    return suggestion.best;
}

TEST(only_close_words_are_suggested) {
    assert_string_equal(suggest("inspct"), "inspect");
    assert_string_equal(suggest("tset"), "test");
    assert_string_equal(suggest("text"), "text");
    assert_string_equal(suggest("tezt"), "test"); // the first of equals
    assert_null(suggest("compile"));
    assert_null(suggest(""));
    char endless[200] = "";
    assert_null(suggest(memset(endless, 't', sizeof endless - 1)));
}

TEST(numbers_are_plain_and_bounded) {
    uint64_t value = 0;
    assert_true(text_to_unsigned(&value, "18446744073709551615", UINT64_MAX));
    assert_true(value == UINT64_MAX);
    assert_false(text_to_unsigned(&value, "18446744073709551616", UINT64_MAX));
    static const char *const refused[] = {"", "-1", "+1", " 1", "1x", "7", "10"};
    for (size_t i = 0; i < COUNT_OF(refused); i++)
        assert_false(text_to_unsigned(&value, refused[i], 6));
}

static void assert_pieces(bool (*next)(Bytes *, Bytes *), const char *text, const char *expected) {
    Buffer pieces = {0};
    for (Bytes piece, rest = bytes_of_text(text); next(&piece, &rest);)
        buffer_printf(&pieces, "[%.*s]", (int)piece.size, (const char *)piece.data);
    assert_string_equal(buffer_text(&pieces), expected);
    buffer_free(&pieces);
}

TEST(lines_and_words_are_taken_in_turn) {
    assert_pieces(text_next_line, "a\r\n\nb", "[a][][b]");
    assert_pieces(text_next_line, "a\n", "[a]");
    assert_pieces(text_next_word, " f(x_1, 2);", "[f][x_1][2]");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(arguments_split_as_in_a_response_file),
        cmocka_unit_test(commands_are_quoted_for_a_shell),
        cmocka_unit_test(only_close_words_are_suggested),
        cmocka_unit_test(numbers_are_plain_and_bounded),
        cmocka_unit_test(lines_and_words_are_taken_in_turn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
