#include "unit.h"

#include "base/buffer.h"

TEST(text_stays_terminated_as_it_grows_and_shrinks) {
    Buffer buffer = {0};
    assert_string_equal(buffer_text(&buffer), "");
    for (int i = 0; i < 1000; i++)
        buffer_printf(&buffer, "%03d,", i);
    assert_int_equal(strlen(buffer_text(&buffer)), 4000);
    assert_string_equal(buffer_text(&buffer) + 3992, "998,999,");
    buffer_truncate(&buffer, 7);
    buffer_truncate(&buffer, 100);
    assert_string_equal(buffer_text(&buffer), "000,001");
    buffer_free(&buffer);
}

TEST(numbers_are_little_endian) {
    Buffer buffer = {0};
    buffer_add_u16(&buffer, 0x0201);
    buffer_add_zeros(&buffer, 1);
    buffer_add_u32(&buffer, 0x06050403);
    buffer_add_u64(&buffer, 7);
    assert_int_equal(buffer.size, 15);
    assert_memory_equal(buffer.data, "\1\2\0\3\4\5\6\7\0\0\0\0\0\0\0", 15);
    buffer_free(&buffer);
}

TEST(a_replacement_is_not_searched_again) {
    Buffer buffer = {0};
    buffer_add_text(&buffer, "a-aa");
    buffer_replace_all(&buffer, "a", "ab");
    buffer_replace_all(&buffer, "", "x");
    assert_string_equal(buffer_text(&buffer), "ab-abab");
    buffer_replace_all(&buffer, "ab", "");
    assert_string_equal(buffer_text(&buffer), "-");
    buffer_free(&buffer);
}

TEST(running_out_of_memory_is_remembered) {
    Buffer buffer = {0};
    Error err;
    buffer_add_text(&buffer, "kept");
    assert_null(buffer_extend(&buffer, SIZE_MAX));
    buffer_add_text(&buffer, "ignored");
    assert_string_equal(buffer_text(&buffer), "kept");
    assert_false(buffer_check(&buffer, &err));
    assert_string_equal(err.message, "out of memory");
    buffer_free(&buffer);
    assert_true(buffer_check(&buffer, &err));
}

TEST(slices_cannot_wrap_around) {
    Bytes part, whole = bytes_of_text("abcd");
    assert_true(bytes_slice(&part, whole, 4, 0));
    assert_false(bytes_slice(&part, whole, 4, 1));
    assert_false(bytes_slice(&part, whole, 2, UINT64_MAX));
    assert_false(bytes_slice(&part, whole, UINT64_MAX, 2));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(text_stays_terminated_as_it_grows_and_shrinks),
        cmocka_unit_test(numbers_are_little_endian),
        cmocka_unit_test(a_replacement_is_not_searched_again),
        cmocka_unit_test(running_out_of_memory_is_remembered),
        cmocka_unit_test(slices_cannot_wrap_around),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
