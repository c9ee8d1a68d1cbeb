// Minimum, maximum and median, on the bits of floats: they give one of their operands, and tell the NaNs
// apart.
#pragma once

#include "isa/integer_math.h"
#include "sim/alu/float_math.h"
#include "sim/mode.h"

INLINE uint64_t float_sign_bit(FloatFormat format) {
    return 2 * ((uint64_t)format.bias + 1) << format.fraction_bits;
}

INLINE uint64_t float_infinity(FloatFormat format) {
    return (2 * (uint64_t)format.bias + 1) << format.fraction_bits;
}

INLINE uint64_t float_quiet_bit(FloatFormat format) {
    return 1ULL << (format.fraction_bits - 1);
}

INLINE bool float_is_nan(uint64_t bits, FloatFormat format) {
    return (int64_t)(bits & (float_sign_bit(format) - 1)) > (int64_t)float_infinity(format);
}

INLINE bool float_signals(uint64_t bits, FloatFormat format) {
    return (int)float_is_nan(bits, format) & !(bits & float_quiet_bit(format));
}

// What an invalid operation gives.
INLINE uint64_t float_default_nan(FloatFormat format) {
    return float_sign_bit(format) | float_infinity(format) | float_quiet_bit(format);
}

// Orders numbers as integers, with -0 below +0.
INLINE int64_t float_rank(uint64_t bits, FloatFormat format) {
    int64_t magnitude = (int64_t)(bits & (float_sign_bit(format) - 1));
    return bits & float_sign_bit(format) ? ~magnitude : magnitude;
}

INLINE uint64_t float_select_number(uint64_t a, uint64_t b, FloatFormat format, bool larger) {
    return (float_rank(a, format) < float_rank(b, format)) == larger ? b : a;
}

// A NaN loses to a number, unless it signals in IEEE mode.
INLINE uint64_t float_select(uint64_t a, uint64_t b, FloatFormat format, bool larger, uint32_t mode) {
    uint64_t result = float_is_nan(a, format)   ? (float_is_nan(b, format) && mode & MODE_IS_RDNA ? a : b)
                      : float_is_nan(b, format) ? a
                                                : float_select_number(a, b, format, larger);
    if ((mode & (MODE_IEEE | MODE_IS_GFX12)) == MODE_IEEE)
        result = float_signals(a, format) ? a : float_signals(b, format) ? b : result;
    return mode & MODE_IEEE && float_is_nan(result, format) ? result | float_quiet_bit(format) : result;
}

// The first NaN wins.
INLINE uint64_t float_select_or_nan(uint64_t a, uint64_t b, FloatFormat format, bool larger) {
    if (!float_is_nan(a, format) && !float_is_nan(b, format))
        return float_select_number(a, b, format, larger);
    return (float_is_nan(a, format) ? a : b) | float_quiet_bit(format);
}

// Before RDNA, the largest is found by a comparison for which the zeros are equal.
INLINE uint64_t float_median(uint64_t a, uint64_t b, uint64_t c, FloatFormat format, uint32_t mode) {
    if (float_is_nan(a, format) || float_is_nan(b, format) || float_is_nan(c, format))
        return float_select(float_select(a, b, format, false, mode), c, format, false, mode);
    uint64_t largest = float_select_number(float_select_number(a, b, format, true), c, format, true);
    uint64_t compared = mode & MODE_IS_RDNA || largest & (float_sign_bit(format) - 1)
                            ? UINT64_MAX
                            : float_sign_bit(format) - 1;
    bool is_a = !((largest ^ a) & compared), is_b = !((largest ^ b) & compared);
    return float_select_number(is_a ? b : a, is_a || is_b ? c : b, format, true);
}
