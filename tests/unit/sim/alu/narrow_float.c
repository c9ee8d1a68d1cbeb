// The limits are those of the OCP 8-bit and Microscaling specifications.

#include "sim/alu/narrow_float.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

#include <cmocka.h>

static void check_format(NarrowFormat format, double least, double largest, unsigned nan_count) {
    assert_true(narrow_to_double(1, format) == least);
    assert_true(narrow_to_double(narrow_of_double(1e300, format, true), format) == largest);
    for (uint32_t code = 0; code < 1U << format.bits; code++) {
        double value = narrow_to_double(code, format);
        if (isnan(value))
            nan_count--;
        else
            assert_int_equal(narrow_of_double(value, format, false), code);
    }
    assert_int_equal(nan_count, 0);
    for (uint32_t code = 0; code < narrow_largest(format); code++) {
        double tie = (narrow_to_double(code, format) + narrow_to_double(code + 1, format)) / 2;
        assert_int_equal(narrow_of_double(tie, format, false), code + code % 2);
    }
}

static void formats_have_their_limits_and_round_to_even(void **state) {
    (void)state;
    check_format(NARROW_FP8, 0x1p-9, 448, 2);
    check_format(NARROW_BF8, 0x1p-16, 57344, 6);
    check_format(NARROW_FP8_FNUZ, 0x1p-10, 240, 1);
    check_format(NARROW_BF8_FNUZ, 0x1p-17, 57344, 1);
    check_format(NARROW_FP6, 0.125, 7.5, 0);
    check_format(NARROW_BF6, 0.0625, 28, 0);
    check_format(NARROW_FP4, 0.5, 6, 0);
    check_format(NARROW_F16, 0x1p-24, 65504, 2046);
    check_format(NARROW_BF16, 0x1p-133, 0x1.fep127, 254);
}

static void overflow_gives_what_the_format_has(void **state) {
    (void)state;
    assert_int_equal(narrow_of_double(464, NARROW_FP8, false), 0x7e);
    assert_int_equal(narrow_of_double(-465, NARROW_FP8, false), 0xff);
    assert_int_equal(narrow_of_double(61440, NARROW_BF8, false), 0x7c);
    assert_int_equal(narrow_of_double(248, NARROW_FP8_FNUZ, false), 0x80);
    assert_int_equal(narrow_of_double(-1e-9, NARROW_FP8_FNUZ, false), 0);
    assert_int_equal(narrow_of_double(-INFINITY, NARROW_FP4, false), 0xf);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(formats_have_their_limits_and_round_to_even),
                                       cmocka_unit_test(overflow_gives_what_the_format_has)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
