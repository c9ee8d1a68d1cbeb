// The meanings of isa/rows/valu_dot.def.

#include "sim/alu/narrow_float.h"
#include "sim/alu/valu.h"

enum { SIGNED_A = 1, SIGNED_B = 2, SIGNED_BOTH = 3 };

INLINE int64_t element(uint32_t packed, unsigned shift, unsigned width, bool is_signed) {
    return is_signed ? signed_field(packed, shift, width) : (int64_t)unsigned_field(packed, shift, width);
}

INLINE int64_t integer_dot(uint32_t a, uint32_t b, unsigned width, unsigned signs) {
    int64_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += width)
        sum += element(a, shift, width, signs & SIGNED_A) * element(b, shift, width, signs & SIGNED_B);
    return sum;
}

INLINE double half_dot(uint32_t a, uint32_t b) {
    return half_to_double(a) * half_to_double(b) + half_to_double(a >> 16) * half_to_double(b >> 16);
}

INLINE double bf16_dot(uint32_t a, uint32_t b) {
    return (double)bf16_to_float(a) * bf16_to_float(b) +
           (double)bf16_to_float(a >> 16) * bf16_to_float(b >> 16);
}

INLINE double byte_dot(uint32_t a, uint32_t b, NarrowFormat of_a, NarrowFormat of_b) {
    double sum = 0;
    for (unsigned shift = 0; shift < 32; shift += 8)
        sum += narrow_to_double(a >> shift, of_a) * narrow_to_double(b >> shift, of_b);
    return sum;
}

INLINE uint32_t without_bf16_denormals(uint32_t pair) {
    return pair & ((pair & 0x7f80 ? 0xffffU : 0x8000U) | (pair & 0x7f800000 ? 0xffff0000U : 0x80000000U));
}

// gfx11 has no denormals here.
INLINE uint32_t short_bf16_dot(uint32_t a, uint32_t b, uint32_t c, uint32_t mode) {
    bool keeps = mode & MODE_IS_GFX12;
    double sum = keeps ? bf16_dot(a, b) + bf16_to_float(c)
                       : bf16_dot(without_bf16_denormals(a), without_bf16_denormals(b)) +
                             bf16_to_float(without_bf16_denormals(c));
    uint32_t bits = isnan(sum) ? 0xffc0 : narrow_of_double(sum, NARROW_BF16, false);
    return keeps ? bits : without_bf16_denormals(bits);
}

#define ROWS "isa/rows/valu_dot.def"
#define TABLE valu_dot_table
#include "sim/alu/float_dot.h"
#include "sim/alu/valu_table.inc"
