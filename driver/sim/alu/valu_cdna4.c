// Vector opcodes that came with gfx950.

#include "sim/alu/integer_math.h"
#include "sim/alu/narrow_float.h"
#include "sim/alu/valu.h"

// Each bit of the result is the table's bit number abc.
INLINE uint32_t look_up_bits(uint32_t table, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t result = 0;
    for (unsigned i = 0; i < 8; i++)
        result |= (i & 4 ? a : ~a) & (i & 2 ? b : ~b) & (i & 1 ? c : ~c) & -(table >> i & 1);
    return result;
}

INLINE int64_t shift_into_bytes(int32_t low, int32_t high, uint32_t shift, int lowest) {
    return (saturate(high >> (shift & 31), lowest, lowest + 255) & 0xff) << 8 |
           (saturate(low >> (shift & 31), lowest, lowest + 255) & 0xff);
}

// clang-format off
#define ROWS(X) \
    X(v_bitop3_b32,      U32, U32, U32, U32, PLAIN, look_up_bits(operands->truth_table, a, b, c)) \
    X(v_bitop3_b16,      U16, U16, U16, U16, KEEPS_HIGH, look_up_bits(operands->truth_table, a, b, c)) \
    X(v_ashr_pk_i8_i32,  U16, I32, I32, U32, KEEPS_HIGH, shift_into_bytes(a, b, c, INT8_MIN)) \
    X(v_ashr_pk_u8_i32,  U16, I32, I32, U32, KEEPS_HIGH, shift_into_bytes(a, b, c, 0)) \
    X(v_prng_b32,        U32, U32, NONE, NONE, PLAIN, a << 1 ^ (a >> 31 ? 197 : 0)) \
    X(v_cvt_f32_bf16,    F32, U16, NONE, NONE, PLAIN, bf16_to_float(a)) \
    X(v_cvt_pk_bf16_f32, U32, F32, F32, NONE, PLAIN, (uint32_t)bf16_of_float(b) << 16 | bf16_of_float(a)) \
    X(v_cvt_pk_f16_f32,  U32, F32, F32, NONE, PLAIN, BITS_F16(b) << 16 | BITS_F16(a))
// clang-format on

VALU_TABLE(valu_cdna4_table, ROWS);
