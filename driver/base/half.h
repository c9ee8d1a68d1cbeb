// IEEE half precision, and a float's bits.
#pragma once

#include <math.h>
#include <stdint.h>
#include <string.h>

static inline uint32_t float_bits(float value) {
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_of_bits(uint32_t bits) {
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

static inline uint64_t double_bits(double value) {
    uint64_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline double double_of_bits(uint64_t bits) {
    double value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

// Exact. Reads the low 16 bits.
static inline double half_to_double(uint32_t half) {
    uint64_t exponent = half >> 10 & 31;
    uint64_t fraction = half & 0x3ff;
    uint64_t magnitude = exponent == 0    ? double_bits((double)(int)fraction * 0x1p-24)
                         : exponent == 31 ? 0x7ffULL << 52 | fraction << 42
                                          : (exponent + 1023 - 15) << 52 | fraction << 42;
    return double_of_bits((uint64_t)(half >> 15 & 1) << 63 | magnitude);
}

// Rounds once, in the host's current rounding mode.
static inline uint16_t half_of_double(double value) {
    uint64_t bits = double_bits(value);
    uint64_t sign = bits >> 63 << 15;
    if (isnan(value))
        return (uint16_t)(sign | 0x7e00 | (bits >> 42 & 0x3ff));
    if (fabs(value) < 65536) {
        // Adding a large number pushes out the bits that a half cannot hold.
        uint64_t exponent = bits >> 52 & 0x7ff;
        double large =
            copysign(double_of_bits(((exponent < 1023 - 14 ? 1023 - 14 : exponent) + 42) << 52), value);
        value = copysign((value + large) - large, value);
    }
    // A float overflows here just where a half would, to infinity or the largest number by the mode.
    if (fabs(value) >= 65536)
        return (uint16_t)(sign | (isinf((float)(value * 0x1p112)) ? 0x7c00 : 0x7bff));
    if (fabs(value) < 0x1p-14)
        return (uint16_t)(sign | (uint64_t)(fabs(value) * 0x1p24));
    return (uint16_t)(sign | ((double_bits(fabs(value)) >> 42) - ((1023 - 15) << 10)));
}
