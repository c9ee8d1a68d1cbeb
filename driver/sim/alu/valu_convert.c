// The meanings of isa/rows/valu_convert.def.
#include "sim/alu/narrow_float.h"
#include "sim/alu/valu.h"

// Towards zero, saturating; NaN gives 0.
INLINE int64_t to_integer(double value, double lowest, double highest) {
    return isnan(value) ? 0 : (int64_t)LESSER(GREATER(value, lowest), highest);
}

// A NaN saturates by its sign.
INLINE int64_t floor_to_integer(float value, double addend) {
    return to_integer(isnan(value) ? copysignf(INFINITY, value) : floor(value + addend), INT32_MIN,
                      INT32_MAX);
}

// Of a number that is not negative.
INLINE double round_in_mode(double value, uint32_t mode) {
    uint32_t rounding = mode_field(mode, MODE_ROUND_SHIFT, TYPE_F32);
    return rounding == 0 ? roundeven(value) : rounding == 1 ? ceil(value) : floor(value);
}

INLINE uint32_t half_towards_zero(float value) {
    if (!isfinite(value))
        return half_of_double(value);
    if (fabsf(value) < 0x1p-14F)
        return half_of_double(trunc(value * 0x1p24) * 0x1p-24);
    float cut = float_of_bits(float_bits(value) & ~0x1fffU);
    return half_of_double(LESSER(GREATER(cut, -65504), 65504));
}

INLINE uint32_t pack(int64_t low, int64_t high) {
    return (uint32_t)((high & 0xffff) << 16 | (low & 0xffff));
}

INLINE int64_t signed_norm(double value) {
    return to_integer(roundeven(value * INT16_MAX), -INT16_MAX, INT16_MAX);
}

INLINE int64_t unsigned_norm(double value) {
    return to_integer(roundeven(value * UINT16_MAX), 0, UINT16_MAX);
}

INLINE uint32_t insert_byte(uint32_t word, int64_t byte, uint32_t position) {
    return (word & ~(0xffU << 8 * position)) | (uint32_t)byte << 8 * position;
}

#define ROWS "isa/rows/valu_convert.def"
#define TABLE valu_convert_table
#include "sim/alu/valu_table.inc"
