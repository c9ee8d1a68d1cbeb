// Vector opcodes that convert between types.

#include "sim/alu/integer_math.h"
#include "sim/alu/valu.h"

// Towards zero, saturating; NaN gives 0.
INLINE int64_t to_integer(double value, double lowest, double highest) {
    return isnan(value) ? 0 : (int64_t)LESSER(GREATER(value, lowest), highest);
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

// clang-format off
#define ROWS(X) \
    X(v_cvt_f32_i32,     F32, I32, NONE, NONE, PLAIN, a) \
    X(v_cvt_f32_u32,     F32, U32, NONE, NONE, PLAIN, a) \
    X(v_cvt_f64_i32,     F64, I32, NONE, NONE, PLAIN, a) \
    X(v_cvt_f64_u32,     F64, U32, NONE, NONE, PLAIN, a) \
    X(v_cvt_f16_i16,     F16, I16, NONE, NONE, PLAIN, a) \
    X(v_cvt_f16_u16,     F16, U16, NONE, NONE, PLAIN, a) \
    X(v_cvt_f32_f16,     F32, F16, NONE, NONE, PLAIN, a) \
    X(v_cvt_f16_f32,     F16, F32, NONE, NONE, PLAIN, a) \
    X(v_cvt_f32_f64,     F32, F64, NONE, NONE, PLAIN, a) \
    X(v_cvt_f64_f32,     F64, F32, NONE, NONE, PLAIN, a) \
    X(v_cvt_i32_f32,     I32, F32, NONE, NONE, PLAIN, to_integer(a, INT32_MIN, INT32_MAX)) \
    X(v_cvt_u32_f32,     U32, F32, NONE, NONE, PLAIN, to_integer(a, 0, UINT32_MAX)) \
    X(v_cvt_i32_f64,     I32, F64, NONE, NONE, PLAIN, to_integer(a, INT32_MIN, INT32_MAX)) \
    X(v_cvt_u32_f64,     U32, F64, NONE, NONE, PLAIN, to_integer(a, 0, UINT32_MAX)) \
    X(v_cvt_i16_f16,     I16, F16, NONE, NONE, PLAIN, to_integer(a, INT16_MIN, INT16_MAX)) \
    X(v_cvt_u16_f16,     U16, F16, NONE, NONE, PLAIN, to_integer(a, 0, UINT16_MAX)) \
    X(v_cvt_flr_i32_f32, I32, F32, NONE, NONE, PLAIN, to_integer(floorf(a), INT32_MIN, INT32_MAX)) \
    X(v_cvt_rpi_i32_f32, I32, F32, NONE, NONE, PLAIN, to_integer(floor(a + 0.5), INT32_MIN, INT32_MAX)) \
    X(v_cvt_i32_i16,     I32, I16, NONE, NONE, PLAIN, a) \
    X(v_cvt_u32_u16,     U32, U16, NONE, NONE, PLAIN, a) \
    X(v_cvt_f32_ubyte0,  F32, U32, NONE, NONE, PLAIN, a & 0xff) \
    X(v_cvt_f32_ubyte1,  F32, U32, NONE, NONE, PLAIN, a >> 8 & 0xff) \
    X(v_cvt_f32_ubyte2,  F32, U32, NONE, NONE, PLAIN, a >> 16 & 0xff) \
    X(v_cvt_f32_ubyte3,  F32, U32, NONE, NONE, PLAIN, a >> 24) \
    X(v_cvt_off_f32_i4,  F32, U32, NONE, NONE, PLAIN, (double)sign_extend(a, 4) / 16) \
    X(v_cvt_norm_i16_f16,   I16, F16, NONE, NONE, PLAIN, signed_norm(a)) \
    X(v_cvt_norm_u16_f16,   U16, F16, NONE, NONE, PLAIN, unsigned_norm(a)) \
    X(v_cvt_pkrtz_f16_f32,  U32, F32, F32, NONE, PLAIN, pack(half_towards_zero(a), half_towards_zero(b))) \
    X(v_cvt_pknorm_i16_f32, U32, F32, F32, NONE, PLAIN, pack(signed_norm(a), signed_norm(b))) \
    X(v_cvt_pknorm_u16_f32, U32, F32, F32, NONE, PLAIN, pack(unsigned_norm(a), unsigned_norm(b))) \
    X(v_cvt_pknorm_i16_f16, U32, F16, F16, NONE, PLAIN, pack(signed_norm(a), signed_norm(b))) \
    X(v_cvt_pknorm_u16_f16, U32, F16, F16, NONE, PLAIN, pack(unsigned_norm(a), unsigned_norm(b))) \
    X(v_cvt_pk_u16_u32,     U32, U32, U32, NONE, PLAIN, pack(saturate(a, 0, UINT16_MAX), saturate(b, 0, UINT16_MAX))) \
    X(v_cvt_pk_i16_i32,     U32, I32, I32, NONE, PLAIN, pack(saturate(a, INT16_MIN, INT16_MAX), saturate(b, INT16_MIN, INT16_MAX))) \
    X(v_cvt_pk_u16_f32,     U32, F32, F32, NONE, PLAIN, pack(to_integer(a, 0, UINT16_MAX), to_integer(b, 0, UINT16_MAX))) \
    X(v_cvt_pk_i16_f32,     U32, F32, F32, NONE, PLAIN, pack(to_integer(a, INT16_MIN, INT16_MAX), to_integer(b, INT16_MIN, INT16_MAX))) \
    X(v_cvt_pk_u8_f32,      U32, F32, U32, U32, PLAIN, insert_byte(c, to_integer(rintf(a), 0, UINT8_MAX), b & 3)) \
    X(v_sat_pk_u8_i16,      U16, I32, NONE, NONE, PLAIN, saturate(a >> 16, 0, UINT8_MAX) << 8 | saturate((int16_t)a, 0, UINT8_MAX))
// clang-format on

VALU_TABLE(valu_convert_table, ROWS);
