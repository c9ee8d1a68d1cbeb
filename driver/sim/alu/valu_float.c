// The meanings of isa/rows/valu_float.def.
#include <float.h>

#include "sim/alu/float_math.h"
#include "sim/alu/float_select.h"
#include "sim/alu/narrow_float.h"
#include "sim/alu/valu.h"

INLINE float without_denormal(float value) {
    return float_bits(value) & 0x7f800000 ? value : float_of_bits(float_bits(value) & 0x80000000);
}

// Unlike fma, it rounds the product.
INLINE double mad_f16(double a, double b, double c, uint32_t mode) {
    return zero_below(half_to_double(BITS_F16(a * b)), 0x1p-14) + c;
}

// For rounding to f16 once. An inexact sum gets an odd last bit; the directed roundings need no such care.
INLINE double sum_to_odd(double a, double b, uint32_t mode) {
    double sum = a + b, from_b = sum - a, error = (a - (sum - from_b)) + (b - from_b);
    if (mode_field(mode, MODE_ROUND_SHIFT, TYPE_F16) != 0 || !isfinite(sum) || error == 0 ||
        double_bits(sum) & 1)
        return sum;
    return double_of_bits(double_bits(sum) + ((error < 0) == (sum < 0) ? 1 : UINT64_MAX));
}

// Zero times anything is zero.
INLINE float legacy_product(float a, float b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

// The face of a cube that a direction points at, where on it, and the coordinate that decided.
typedef struct {
    float face, s, t, major;
} CubePlace;

// Denormals compare as zeros, and are copied as they are.
INLINE CubePlace cube_place(float x, float y, float z) {
    float own_x = without_denormal(x), own_y = without_denormal(y), own_z = without_denormal(z);
    if (fabsf(own_z) >= fabsf(own_x) && fabsf(own_z) >= fabsf(own_y))
        return own_z < 0 ? (CubePlace){5, -x, -y, z} : (CubePlace){4, x, -y, z};
    if (fabsf(own_y) >= fabsf(own_x))
        return own_y < 0 ? (CubePlace){3, x, -z, y} : (CubePlace){2, x, z, y};
    return own_x < 0 ? (CubePlace){1, z, -y, x} : (CubePlace){0, -z, -y, x};
}

INLINE float quiet_in_mode(float value, uint32_t mode) {
    return isnan(value) && mode & MODE_IEEE
               ? float_of_bits(float_bits(value) | (uint32_t)float_quiet_bit(FORMAT_F32))
               : value;
}

INLINE uint64_t quiet_half(uint64_t bits, uint32_t mode) {
    return float_is_nan(bits, FORMAT_F16) && mode & MODE_IEEE ? bits | float_quiet_bit(FORMAT_F16) : bits;
}

INLINE float twice(float value, uint32_t mode) {
    return isnan(value) ? quiet_in_mode(value, mode) : 2 * value + 0.0F;
}

#define ROWS "isa/rows/valu_float.def"
#define TABLE valu_float_table
#include "sim/alu/valu_table.inc"
