#include "sim/alu/float_math.h"

#include "base/half.h"
#include "isa/integer_math.h"
#include <fenv.h>
#include <float.h>

double float_power_of_two(double exponent) {
    return exp2(isfinite(exponent) ? fmin(exponent, 1000) : exponent);
}

double float_fraction(double value, FloatFormat format) {
    double fraction = value - floor(value);
    double largest = 1 - ldexp(1, -format.fraction_bits - 1);
    return fraction > largest ? largest : fraction;
}

// Folding the angle first is exact, and keeps the result exact at each quarter turn.
double float_sine(double turns) {
    double angle = turns == 0 ? turns : turns - round(turns);
    if (fabs(angle) > 0.25)
        angle = copysign(0.5, angle) - angle;
    return sin(2 * M_PI * angle);
}

double float_cosine(double turns) {
    return float_sine(0.25 - fabs(turns - round(turns)));
}

double float_mantissa(double value) {
    int exponent;
    return frexp(value, &exponent);
}

int float_exponent(double value) {
    int exponent = 0;
    if (isfinite(value))
        frexp(value, &exponent);
    return exponent;
}

double float_scale(double value, int exponent, FloatFormat format) {
    int reach = 4 * format.bias;
    return ldexp(value, (int)saturate(exponent, -reach, reach));
}

unsigned float_class(uint64_t bits, FloatFormat format) {
    enum { SIGNALLING_NAN, QUIET_NAN, MINUS_ZERO = 5, PLUS_ZERO };
    uint64_t top_exponent = 2 * (uint64_t)format.bias + 1;
    uint64_t fraction = bits & low_bits((unsigned)format.fraction_bits);
    uint64_t exponent = bits >> format.fraction_bits & top_exponent;
    if (exponent == top_exponent && fraction != 0)
        return fraction >> (format.fraction_bits - 1) ? QUIET_NAN : SIGNALLING_NAN;
    // Denormal, normal and infinite lie on either side of the zeros.
    unsigned distance = exponent == top_exponent ? 3 : exponent != 0 ? 2 : fraction != 0;
    bool negative = bits >> format.fraction_bits & (top_exponent + 1);
    return negative ? MINUS_ZERO - distance : PLUS_ZERO + distance;
}

// The exponent field that the value has in that format.
static int biased_exponent(double value, FloatFormat format) {
    if (!isfinite(value))
        return 2 * format.bias + 1;
    return value == 0 ? 0 : GREATER(ilogb(value) + format.bias, 0);
}

// This is what cards do, which the manuals' pseudo-code misses in the corners.
double division_scale(uint32_t *needs_rescale, double value, double denominator, double numerator,
                      FloatFormat format) {
    int above = biased_exponent(numerator, format), below = biased_exponent(denominator, format);
    int wide = (format.bias + 1) * 3 / 4, lowest = format.fraction_bits + 1, direction;
    bool is_denominator = double_bits(value) == double_bits(denominator), is_huge = above - below >= wide;
    *needs_rescale = is_huge || (below != 0 && above - below <= -wide);
    if (is_huge)
        direction = is_denominator;
    else if (below >= 2 * format.bias - 1)
        direction = -(is_denominator || !*needs_rescale);
    else
        direction = *needs_rescale ? !is_denominator : below == 0 || above <= lowest;
    return numerator == 0 || denominator == 0 ? -NAN : value * ldexp(1, direction * format.division_scale);
}

// An inexact result gets an odd last bit, so that rounding it once more gives what one rounding would.
static long double fma_to_odd(double a, double b, double c) {
    int rounding = fegetround();
    fesetround(FE_DOWNWARD);
    volatile long double below = fmal(a, b, c);
    fesetround(FE_UPWARD);
    volatile long double above = fmal(a, b, c);
    fesetround(rounding);
    if (!(below < above))
        return fmal(a, b, c); // whose zero has the sign that the mode gives
    int exponent;
    return fmodl(ldexpl(frexpl(below, &exponent), LDBL_MANT_DIG), 2) != 0 ? below : above;
}

// c is the scaled quotient: large when the true one is near overflow, small when it is denormal.
double division_rescale(double a, double b, double c, FloatFormat format) {
    long double scaled =
        ldexpl(fma_to_odd(a, b, c), !(fabs(c) < 2) ? format.division_scale : -format.division_scale);
    return format.fraction_bits == FORMAT_F32.fraction_bits ? (float)scaled : (double)scaled;
}

static double flush(double value, FloatFormat format) {
    return biased_exponent(value, format) == 0 ? copysign(0, value) : value;
}

// The two products underflow and overflow as the rounding mode has it, in any of the formats.
double division_fix_up(double quotient, double denominator, double numerator, FloatFormat format,
                       bool keeps_denormals) {
    double sign = !signbit(denominator) == !signbit(numerator) ? 1 : -1;
    denominator = keeps_denormals ? denominator : flush(denominator, format);
    numerator = keeps_denormals ? numerator : flush(numerator, format);
    if (isnan(numerator) || isnan(denominator))
        return isnan(numerator) ? numerator + numerator : denominator + denominator;
    if ((denominator == 0 && numerator == 0) || (isinf(denominator) && isinf(numerator)))
        return -NAN;
    if (denominator == 0 || isinf(numerator))
        return sign * INFINITY;
    if (isinf(denominator) || numerator == 0)
        return sign * 0;
    if (biased_exponent(numerator, format) - biased_exponent(denominator, format) <
        -format.bias - format.fraction_bits)
        return sign * DBL_MIN * DBL_MIN;
    return isfinite(quotient) ? copysign(quotient, sign)
                              : sign * DBL_MAX * (format.bias == FORMAT_F64.bias ? 2 : 1);
}

double two_over_pi_segment(double angle, uint32_t segment) {
    // The 1201 bits after the binary point that the hardware holds.
    static const uint64_t fraction[] = {
        0xa2f9836e4e441529, 0xfc2757d1f534ddc0, 0xdb6295993c439041, 0xfe5163abdebbc561, 0xb7246e3a424dd2e0,
        0x06492eea09d1921c, 0xfe1deb1cb129a73e, 0xe88235f52ebb4484, 0xe99c7026b45f7e41, 0x3991d639835339f4,
        0x9c845f8bbdf9283b, 0x1ff897ffde05980f, 0xef2f118b5a0a6d1f, 0x6d367ecf27cb09b7, 0x4f463f669e5fea2d,
        0x7527bac7ebe5f17b, 0x3d0739f78a5292ea, 0x6bfb5fb11f8d5d08, 0x56033046fc7b0000};
    int exponent = biased_exponent(angle, FORMAT_F64);
    int skipped = (int)(segment & 31) * 53 + GREATER(exponent - 1077, 0);
    uint64_t bits = 0;
    for (size_t i = (size_t)skipped; i < (size_t)skipped + 53; i++)
        bits = bits << 1 | (i / 64 < COUNT_OF(fraction) ? fraction[i / 64] >> (63 - i % 64) & 1 : 0);
    return ldexp((double)bits, -53 - skipped + (exponent >= 1968 ? 128 : 0));
}
