#include "unit.h"

#include "harness/compare.h"

#include <float.h>
#include <math.h>

#define VALUES(type, ...)                                                                                    \
    (Bytes) {                                                                                                \
        (const uint8_t *)(const type[]){__VA_ARGS__}, sizeof((const type[]){__VA_ARGS__})                    \
    }

static const Tolerance exact = {0};

static Tolerance ulp(double amount) {
    return (Tolerance){.in_ulp = true, .amount = amount};
}

static bool matches(ScalarType scalar, Bytes expected, Bytes found, Tolerance tolerance) {
    Buffer report = {0};
    bool equal = compare_values(&report, (ElementType){scalar, 1}, expected, found, tolerance);
    assert_int_equal(equal, report.size == 0);
    buffer_free(&report);
    return equal;
}

static bool floats_match(float expected, float found, Tolerance tolerance) {
    return matches(SCALAR_F32, VALUES(float, expected), VALUES(float, found), tolerance);
}

TEST(an_ulp_is_the_step_away_from_zero) {
    const float starts[] = {0, FLT_TRUE_MIN, FLT_MIN, 1, -1, 1.5F, -3e30F};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        float away = copysignf(INFINITY, starts[i]);
        float second = nextafterf(nextafterf(starts[i], away), away);
        assert_true(floats_match(starts[i], second, ulp(2)));
        assert_false(floats_match(starts[i], nextafterf(second, away), ulp(2)));
    }
    assert_true(floats_match(1, 1 - FLT_EPSILON, ulp(1)));
    assert_false(floats_match(FLT_MAX, 0, ulp(4)));
    assert_true(matches(SCALAR_F64, VALUES(double, 0), VALUES(double, DBL_TRUE_MIN), ulp(1)));
    assert_false(matches(SCALAR_F64, VALUES(double, 1), VALUES(double, 1 + 2 * DBL_EPSILON), ulp(1)));
    assert_true(matches(SCALAR_F16, VALUES(uint16_t, 0x3c00, 1), VALUES(uint16_t, 0x3c01, 2), ulp(1)));
    assert_false(matches(SCALAR_F16, VALUES(uint16_t, 1), VALUES(uint16_t, 3), ulp(1)));
}

TEST(a_plain_tolerance_is_a_distance) {
    assert_true(floats_match(10, 10.5F, (Tolerance){.amount = 0.5}));
    assert_false(floats_match(10, 10.6F, (Tolerance){.amount = 0.5}));
    assert_false(floats_match(1, nextafterf(1, 2), exact));
}

TEST(special_values_equal_only_their_kind) {
    assert_true(floats_match(NAN, -NAN, exact));
    assert_true(floats_match(0.0F, -0.0F, exact));
    assert_false(floats_match(NAN, 1, ulp(4)));
    assert_false(floats_match(1, NAN, ulp(4)));
    assert_false(floats_match(INFINITY, FLT_MAX, ulp(4)));
    assert_false(floats_match(INFINITY, -INFINITY, ulp(4)));
    assert_false(floats_match(FLT_MAX, INFINITY, ulp(4)));
    assert_true(floats_match(1, NAN, ulp(16777216)));
    assert_false(floats_match(1, NAN, ulp(16777215)));
}

TEST(integer_distances_do_not_wrap) {
    Tolerance two = {.integer_amount = 2};
    assert_true(matches(SCALAR_I8, VALUES(int8_t, -1), VALUES(int8_t, 1), two));
    assert_false(matches(SCALAR_I8, VALUES(int8_t, -1), VALUES(int8_t, 2), two));
    assert_false(matches(SCALAR_U8, VALUES(uint8_t, 255), VALUES(uint8_t, 0), two));
    assert_false(matches(SCALAR_I64, VALUES(int64_t, INT64_MIN), VALUES(int64_t, INT64_MAX), two));
    assert_false(matches(SCALAR_U64, VALUES(uint64_t, UINT64_MAX), VALUES(uint64_t, UINT64_MAX - 1), exact));
    assert_false(matches(SCALAR_U8, VALUES(uint8_t, 1), VALUES(uint8_t, 1, 2), exact));
}

TEST(the_report_names_elements_and_leaves_out_padding) {
    Buffer report = {0};
    assert_false(compare_values(&report, (ElementType){SCALAR_F32, 3}, VALUES(float, 1, 2, 3, 0, 4, 5, 6, 0),
                                VALUES(float, 1, 2, 3, 9, 4, 5.5F, 6, 9), ulp(2)));
    assert_string_equal(
        buffer_text(&report),
        "1 of 6 values differs by more than 2 ulp\n  [1].s1: expected 5, got 5.5 (1048576 ulp)\n");
    buffer_free(&report);
}

TEST(a_long_report_is_cut_short) {
    Buffer report = {0};
    uint8_t zeros[100] = {0};
    uint8_t ones[100];
    memset(ones, 1, sizeof ones);
    assert_false(
        compare_values(&report, (ElementType){SCALAR_U8, 1}, (Bytes){zeros, 100}, (Bytes){ones, 100}, exact));
    assert_contains(buffer_text(&report), "100 of 100 values differ\n");
    assert_contains(buffer_text(&report), "[7]: expected 0, got 1\n");
    assert_null(strstr(buffer_text(&report), "[8]"));
    buffer_free(&report);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_ulp_is_the_step_away_from_zero),
        cmocka_unit_test(a_plain_tolerance_is_a_distance),
        cmocka_unit_test(special_values_equal_only_their_kind),
        cmocka_unit_test(integer_distances_do_not_wrap),
        cmocka_unit_test(the_report_names_elements_and_leaves_out_padding),
        cmocka_unit_test(a_long_report_is_cut_short),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
