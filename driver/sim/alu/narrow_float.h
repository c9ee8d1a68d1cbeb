// bfloat16, and the floats of 8, 6 and 4 bits.
#pragma once

#include "base/half.h"
#include "isa/opcode.h"

#include <stdbool.h>

static inline double zero_below(double value, double least) {
    return fabs(value) < least ? copysign(0, value) : value;
}

// Exact. Reads the low 16 bits.
static inline float bf16_to_float(uint32_t bits) {
    return float_of_bits(bits << 16);
}

// To nearest even, whatever the rounding mode.
static inline uint16_t bf16_of_float(float value) {
    uint32_t bits = float_bits(value);
    return (uint16_t)(isnan(value) ? bits >> 16 | 0x40 : (bits + 0x7fff + (bits >> 16 & 1)) >> 16);
}

typedef enum {
    SPECIALS_IEEE,     // the top exponent holds infinity and NaN
    SPECIALS_TOP_NAN,  // the top code of each sign is NaN
    SPECIALS_ZERO_NAN, // "FNUZ": the code of -0 is NaN
    SPECIALS_NONE,
} Specials;

typedef struct {
    int bits, fraction_bits, bias;
    Specials specials;
} NarrowFormat;

#define NARROW_F16 ((NarrowFormat){16, 10, 15, SPECIALS_IEEE})
#define NARROW_BF16 ((NarrowFormat){16, 7, 127, SPECIALS_IEEE})
#define NARROW_FP8 ((NarrowFormat){8, 3, 7, SPECIALS_TOP_NAN})
#define NARROW_BF8 ((NarrowFormat){8, 2, 15, SPECIALS_IEEE})
#define NARROW_FP8_FNUZ ((NarrowFormat){8, 3, 8, SPECIALS_ZERO_NAN})
#define NARROW_BF8_FNUZ ((NarrowFormat){8, 2, 16, SPECIALS_ZERO_NAN})
#define NARROW_FP6 ((NarrowFormat){6, 3, 1, SPECIALS_NONE})
#define NARROW_BF6 ((NarrowFormat){6, 2, 3, SPECIALS_NONE})
#define NARROW_FP4 ((NarrowFormat){4, 1, 1, SPECIALS_NONE})

#define NARROW_F32 ((NarrowFormat){32, 23, 127, SPECIALS_IEEE})

// Of an element that is a float of 32 bits or fewer.
static inline NarrowFormat narrow_format(Element element, bool is_fnuz) {
    switch (element) {
    case ELEMENT_F16: return NARROW_F16;
    case ELEMENT_BF16: return NARROW_BF16;
    case ELEMENT_FP8: return is_fnuz ? NARROW_FP8_FNUZ : NARROW_FP8;
    case ELEMENT_BF8: return is_fnuz ? NARROW_BF8_FNUZ : NARROW_BF8;
    case ELEMENT_FP6: return NARROW_FP6;
    case ELEMENT_BF6: return NARROW_BF6;
    case ELEMENT_FP4: return NARROW_FP4;
    default: return NARROW_F32;
    }
}

// The code of the largest finite number.
static inline uint32_t narrow_largest(NarrowFormat format) {
    uint32_t reserved =
        format.specials == SPECIALS_IEEE ? 1U << format.fraction_bits : format.specials == SPECIALS_TOP_NAN;
    return (1U << (format.bits - 1)) - 1 - reserved;
}

// Exact. Reads the format's low bits.
static inline double narrow_to_double(uint32_t code, NarrowFormat format) {
    uint32_t sign = 1U << (format.bits - 1);
    uint32_t magnitude = code & (sign - 1);
    uint32_t one = 1U << format.fraction_bits;
    int exponent = magnitude < one ? 1 : (int)(magnitude / one);
    double value = ldexp(magnitude < one ? magnitude : one + magnitude % one,
                         exponent - format.bias - format.fraction_bits);
    if (magnitude > narrow_largest(format))
        value = format.specials == SPECIALS_IEEE && magnitude % one == 0 ? INFINITY : NAN;
    if (format.specials == SPECIALS_ZERO_NAN && magnitude == 0 && code & sign)
        value = NAN;
    return code & sign ? -value : value;
}

// To nearest even. A finite number that is too large gives the largest if `saturates`, and otherwise goes
// the way of infinity: to the first of infinity, NaN and the largest number that the format has.
static inline uint32_t narrow_of_double(double value, NarrowFormat format, bool saturates) {
    uint32_t sign = 1U << (format.bits - 1);
    uint32_t largest = narrow_largest(format);
    uint32_t magnitude = isnan(value) ? sign - 1 : largest + (format.specials != SPECIALS_NONE);
    if (isfinite(value)) {
        int exponent = ilogb(fmax(fabs(value), ldexp(1, 1 - format.bias)));
        uint32_t rounded = ((uint32_t)(exponent + format.bias - 1) << format.fraction_bits) +
                           (uint32_t)roundeven(ldexp(fabs(value), format.fraction_bits - exponent));
        magnitude = rounded <= largest ? rounded : saturates ? largest : magnitude;
    }
    if (format.specials == SPECIALS_ZERO_NAN && (isnan(value) || magnitude == 0))
        return isnan(value) ? sign : 0;
    return (signbit(value) ? sign : 0) | magnitude;
}
