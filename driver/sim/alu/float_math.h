// The float operations that C does not have. Every f16 and f32 is exact as a double, so one function
// serves all three formats.
#pragma once

#include "sim/instruction.h"
#include <stdbool.h>

typedef struct {
    int fraction_bits;
    int bias;
    int division_scale; // the exponent by which the division helpers scale
} FloatFormat;

#define FORMAT_F16 ((FloatFormat){10, 15, 0})
#define FORMAT_F32 ((FloatFormat){23, 127, 64})
#define FORMAT_F64 ((FloatFormat){52, 1023, 128})

// These two stay finite for finite operands, so that it is the last rounding that overflows.
double float_power_of_two(double exponent);
double float_scale(double value, int exponent, FloatFormat format);
// Below 1, even where rounding would give 1.
double float_fraction(double value, FloatFormat format);
// The angle is in turns.
double float_sine(double turns);
double float_cosine(double turns);
double float_mantissa(double value);
int float_exponent(double value);

// The number of the bit that v_cmp_class tests, from the value's bits.
unsigned float_class(uint64_t bits, FloatFormat format);

// The steps of a division, which keep its Newton iteration clear of denormals and overflow.
double division_scale(uint32_t *needs_rescale, double value, double denominator, double numerator,
                      FloatFormat format);
double division_rescale(double a, double b, double c, FloatFormat format);
double division_fix_up(double quotient, double denominator, double numerator, FloatFormat format,
                       bool keeps_denormals);

// 53 bits of 2/pi, for reducing a large angle.
double two_over_pi_segment(double angle, uint32_t segment);
