// The meanings of isa/rows/valu_float.def.
#include <float.h>

#include "sim/alu/float_math.h"
#include "sim/alu/float_select.h"
#include "sim/alu/valu.h"

INLINE float without_denormal(float value) {
    return float_bits(value) & 0x7f800000 ? value : float_of_bits(float_bits(value) & 0x80000000);
}

// Unlike fma, it rounds the product.
INLINE double mad_f16(double a, double b, double c, uint32_t mode) {
    double product = half_to_double(BITS_F16(a * b));
    return (fabs(product) < 0x1p-14 ? copysign(0, product) : product) + c;
}

// Zero times anything is zero.
INLINE float legacy_product(float a, float b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

// The face of a cube that a direction points at, where on it, and the coordinate that decided.
typedef struct {
    float face, s, t, major;
} CubePlace;

INLINE CubePlace cube_place(float x, float y, float z) {
    if (fabsf(z) >= fabsf(x) && fabsf(z) >= fabsf(y))
        return z < 0 ? (CubePlace){5, -x, -y, z} : (CubePlace){4, x, -y, z};
    if (fabsf(y) >= fabsf(x))
        return y < 0 ? (CubePlace){3, x, -z, y} : (CubePlace){2, x, z, y};
    return x < 0 ? (CubePlace){1, z, -y, x} : (CubePlace){0, -z, -y, x};
}

#define ROWS "isa/rows/valu_float.def"
#define TABLE valu_float_table
#include "sim/alu/valu_table.inc"
