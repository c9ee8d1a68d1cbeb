// Vector opcodes that compute with floats. Approximate ones give the correctly rounded result, which lies
// within the hardware's stated error but need not equal its bits.

#include "sim/alu/float_math.h"
#include "sim/alu/valu.h"

// A NaN loses, and -0 is less than +0.
#define SMALLER(a, b) (isnan(b) || (a) < (b) || ((a) == (b) && signbit(a)) ? (a) : (b))
#define LARGER(a, b) (isnan(b) || (a) > (b) || ((a) == (b) && !signbit(a)) ? (a) : (b))

INLINE double smaller(double a, double b) {
    return SMALLER(a, b);
}

INLINE double larger(double a, double b) {
    return LARGER(a, b);
}

// A NaN wins.
INLINE double minimum(double a, double b) {
    return isunordered(a, b) ? a + b : SMALLER(a, b);
}

INLINE double maximum(double a, double b) {
    return isunordered(a, b) ? a + b : LARGER(a, b);
}

INLINE float without_denormal(float value) {
    return float_bits(value) & 0x7f800000 ? value : float_of_bits(float_bits(value) & 0x80000000);
}

// Unlike fma, these round the product.
INLINE float mad_f32(float a, float b, float c) {
    return without_denormal(a * b) + c;
}

INLINE double mad_f16(double a, double b, double c) {
    double product = half_to_double(half_of_double(a * b));
    return (fabs(product) < 0x1p-14 ? copysign(0, product) : product) + c;
}

// Zero times anything is zero.
INLINE float legacy_product(float a, float b) {
    return a == 0 || b == 0 ? 0 : a * b;
}

// clang-format off
#define EVERY_FORMAT(X, suffix, T, EXPONENT, coarse) \
    X(v_add_##suffix,        T, T, T, NONE, PLAIN, a + b) \
    X(v_mul_##suffix,        T, T, T, NONE, PLAIN, a * b) \
    X(v_min_##suffix,        T, T, T, NONE, PLAIN, SMALLER(a, b)) \
    X(v_max_##suffix,        T, T, T, NONE, PLAIN, LARGER(a, b)) \
    X(v_minimum_##suffix,    T, T, T, NONE, PLAIN, minimum(a, b)) \
    X(v_maximum_##suffix,    T, T, T, NONE, PLAIN, maximum(a, b)) \
    X(v_floor_##suffix,      T, T, NONE, NONE, PLAIN, floor((double)a)) \
    X(v_ceil_##suffix,       T, T, NONE, NONE, PLAIN, ceil((double)a)) \
    X(v_trunc_##suffix,      T, T, NONE, NONE, PLAIN, trunc((double)a)) \
    X(v_rndne_##suffix,      T, T, NONE, NONE, PLAIN, roundeven(a)) \
    X(v_fract_##suffix,      T, T, NONE, NONE, PLAIN, float_fraction(a, FORMAT_##T)) \
    X(v_frexp_mant_##suffix, T, T, NONE, NONE, PLAIN, float_mantissa(a)) \
    X(v_ldexp_##suffix,      T, T, EXPONENT, NONE, PLAIN, float_scale(a, b)) \
    X(v_rcp_##suffix,        T, T, NONE, NONE, coarse, 1 / a) \
    X(v_sqrt_##suffix,       T, T, NONE, NONE, coarse, sqrt((double)a)) \
    X(v_rsq_##suffix,        T, T, NONE, NONE, coarse, 1 / sqrt((double)a)) \
    X(v_div_fixup_##suffix,  T, T, T, T, KEEPS_HIGH, division_fix_up(a, b, c, FORMAT_##T))

#define SHORT_FORMATS(X, suffix, T, coarse) \
    X(v_sub_##suffix,    T, T, T, NONE, PLAIN, a - b) \
    X(v_subrev_##suffix, T, T, T, NONE, PLAIN, b - a) \
    X(v_min3_##suffix,   T, T, T, T, KEEPS_HIGH, smaller(smaller(a, b), c)) \
    X(v_max3_##suffix,   T, T, T, T, KEEPS_HIGH, larger(larger(a, b), c)) \
    X(v_med3_##suffix,   T, T, T, T, KEEPS_HIGH, float_median(a, b, c)) \
    X(v_minmax_##suffix, T, T, T, T, PLAIN, larger(smaller(a, b), c)) \
    X(v_maxmin_##suffix, T, T, T, T, PLAIN, smaller(larger(a, b), c)) \
    X(v_minimum3_##suffix,       T, T, T, T, PLAIN, minimum(minimum(a, b), c)) \
    X(v_maximum3_##suffix,       T, T, T, T, PLAIN, maximum(maximum(a, b), c)) \
    X(v_minimummaximum_##suffix, T, T, T, T, PLAIN, maximum(minimum(a, b), c)) \
    X(v_maximumminimum_##suffix, T, T, T, T, PLAIN, minimum(maximum(a, b), c)) \
    X(v_exp_##suffix,    T, T, NONE, NONE, coarse, exp2((double)a)) \
    X(v_log_##suffix,    T, T, NONE, NONE, coarse, log2((double)a)) \
    X(v_sin_##suffix,    T, T, NONE, NONE, PLAIN, float_sine(a)) \
    X(v_cos_##suffix,    T, T, NONE, NONE, PLAIN, float_cosine(a))

#define LONG_FORMATS(X, suffix, T, fused) \
    X(v_fma_##suffix,           T, T, T, T, PLAIN, fused(a, b, c)) \
    X(v_fmac_##suffix,          T, T, T, T, ACCUMULATES, fused(a, b, c)) \
    X(v_frexp_exp_i32_##suffix, I32, T, NONE, NONE, PLAIN, float_exponent(a)) \
    X(v_div_scale_##suffix,     T, T, T, T, WRITES_MASK, division_scale(&flag, a, b, c, FORMAT_##T)) \
    X(v_div_fmas_##suffix,      T, T, T, T, READS_MASK | RAW_INPUT, flag ? division_rescale(a, b, c, FORMAT_##T) : fused(a, b, c))

#define ROWS(X) \
    EVERY_FORMAT(X, f32, F32, I32, FLUSHES) SHORT_FORMATS(X, f32, F32, FLUSHES) LONG_FORMATS(X, f32, F32, fmaf) \
    EVERY_FORMAT(X, f64, F64, I32, PLAIN) LONG_FORMATS(X, f64, F64, fma) \
    EVERY_FORMAT(X, f16, F16, I16, PLAIN) SHORT_FORMATS(X, f16, F16, PLAIN) \
    X(v_mad_f32,              F32, F32, F32, F32, FLUSHES, mad_f32(a, b, c)) \
    X(v_mac_f32,              F32, F32, F32, F32, FLUSHES | ACCUMULATES, mad_f32(a, b, c)) \
    X(v_mul_legacy_f32,       F32, F32, F32, NONE, PLAIN, legacy_product(a, b)) \
    X(v_mad_legacy_f32,       F32, F32, F32, F32, FLUSHES, without_denormal(legacy_product(a, b)) + c) \
    X(v_mac_legacy_f32,       F32, F32, F32, F32, FLUSHES | ACCUMULATES, without_denormal(legacy_product(a, b)) + c) \
    X(v_fma_legacy_f32,       F32, F32, F32, F32, PLAIN, a == 0 || b == 0 ? c : fmaf(a, b, c)) \
    X(v_fmac_legacy_f32,      F32, F32, F32, F32, ACCUMULATES, a == 0 || b == 0 ? c : fmaf(a, b, c)) \
    X(v_fmac_f16,             F16, F16, F16, F16, ACCUMULATES, fma(a, b, c)) \
    X(v_trig_preop_f64,       F64, F64, U32, NONE, PLAIN, two_over_pi_segment(a, b)) \
    X(v_fma_f16,              F16, F16, F16, F16, KEEPS_HIGH, fma(a, b, c)) \
    X(v_fma_legacy_f16,       F16, F16, F16, F16, PLAIN, fma(a, b, c)) \
    X(v_mad_f16,              F16, F16, F16, F16, FLUSHES | KEEPS_HIGH, mad_f16(a, b, c)) \
    X(v_mad_legacy_f16,       F16, F16, F16, F16, FLUSHES, mad_f16(a, b, c)) \
    X(v_mac_f16,              F16, F16, F16, F16, FLUSHES | ACCUMULATES, mad_f16(a, b, c)) \
    X(v_div_fixup_legacy_f16, F16, F16, F16, F16, PLAIN, division_fix_up(a, b, c, FORMAT_F16)) \
    X(v_frexp_exp_i16_f16,    I16, F16, NONE, NONE, PLAIN, float_exponent(a))
// clang-format on

VALU_TABLE(valu_float_table, ROWS);
