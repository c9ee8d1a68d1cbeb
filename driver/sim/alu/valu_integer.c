// Vector opcodes on integers and bits.

#include "sim/alu/integer_math.h"
#include "sim/alu/valu.h"

INLINE int64_t i24(uint32_t value) {
    return (int32_t)(value << 8) >> 8;
}

INLINE uint64_t u24(uint32_t value) {
    return value & 0xffffff;
}

INLINE uint32_t add_carrying(uint32_t a, uint32_t b, uint32_t *carry) {
    uint32_t sum = a + b + *carry;
    *carry = (sum < a) | (*carry & (sum == a));
    return sum;
}

INLINE uint32_t subtract_borrowing(uint32_t a, uint32_t b, uint32_t *borrow) {
    uint32_t difference = a - b - *borrow;
    *borrow = (a < b) | (*borrow & (a == b));
    return difference;
}

// The flag is bit 64 of the exact sum.
INLINE uint64_t add_signed_65(int64_t a, int64_t b, uint32_t *flag) {
    int64_t sum;
    *flag = __builtin_add_overflow(a, b, &sum) ? a < 0 : sum < 0;
    return (uint64_t)sum;
}

INLINE uint32_t permute_bytes(uint64_t bytes, uint32_t selectors) {
    uint32_t result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8) {
        uint32_t selector = selectors >> shift & 0xff;
        uint32_t byte = selector < 8    ? bytes >> (8 * selector) & 0xff
                        : selector < 12 ? (bytes >> (16 * (selector - 8) + 15) & 1) * 0xff
                                        : (selector > 12) * 0xffU;
        result |= byte << shift;
    }
    return result;
}

// With `masked`, a zero in b does not count.
INLINE uint32_t sum_of_differences(uint32_t a, uint32_t b, unsigned width, bool masked) {
    uint64_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += width) {
        uint64_t x = unsigned_field(a, shift, width);
        uint64_t y = unsigned_field(b, shift, width);
        sum += masked && y == 0 ? 0 : GREATER(x, y) - LESSER(x, y);
    }
    return (uint32_t)sum;
}

INLINE uint32_t average_bytes(uint32_t a, uint32_t b, uint32_t rounding) {
    uint64_t result = 0;
    for (unsigned shift = 0; shift < 32; shift += 8)
        result |= (unsigned_field(a, shift, 8) + unsigned_field(b, shift, 8) + (rounding >> shift & 1)) / 2
                  << shift;
    return (uint32_t)result;
}

#define LIMITS_U16 0, UINT16_MAX
#define LIMITS_I16 INT16_MIN, INT16_MAX
#define LIMITS_U32 0, UINT32_MAX
#define LIMITS_I32 INT32_MIN, INT32_MAX

// clang-format off
// An opcode and its saturating form. `exact` must not overflow 64 bits.
#define SATURABLE(X, name, R, A, B, C, flags, exact) \
    X(name, R, A, B, C, flags, exact) \
    X(name##_clamp, R, A, B, C, flags, saturate((int64_t)(exact), LIMITS_##R))

#define ORDERING(X, suffix, T) \
    X(v_min_##suffix,  T, T, T, NONE, PLAIN, LESSER(a, b)) \
    X(v_max_##suffix,  T, T, T, NONE, PLAIN, GREATER(a, b)) \
    X(v_min3_##suffix, T, T, T, T, KEEPS_HIGH, LESSER(LESSER(a, b), c)) \
    X(v_max3_##suffix, T, T, T, T, KEEPS_HIGH, GREATER(GREATER(a, b), c)) \
    X(v_minmax_##suffix, T, T, T, T, PLAIN, GREATER(LESSER(a, b), c)) \
    X(v_maxmin_##suffix, T, T, T, T, PLAIN, LESSER(GREATER(a, b), c)) \
    X(v_med3_##suffix, T, T, T, T, KEEPS_HIGH, MEDIAN(a, b, c))

#define MOVES_AND_BITS(X) \
    X(v_mov_b32,          U32, U32, NONE, NONE, PLAIN, a) \
    X(v_mov_b64,          U64, U64, NONE, NONE, PLAIN, a) \
    X(v_cndmask_b32,      U32, U32, U32, NONE, READS_MASK, flag ? b : a) \
    X(v_not_b32,          U32, U32, NONE, NONE, PLAIN, ~a) \
    X(v_and_b32,          U32, U32, U32, NONE, PLAIN, a & b) \
    X(v_or_b32,           U32, U32, U32, NONE, PLAIN, a | b) \
    X(v_xor_b32,          U32, U32, U32, NONE, PLAIN, a ^ b) \
    X(v_xnor_b32,         U32, U32, U32, NONE, PLAIN, ~(a ^ b)) \
    X(v_mov_b16,          U16, U16, NONE, NONE, PLAIN, a) \
    X(v_cndmask_b16,      U16, U16, U16, NONE, READS_MASK, flag ? b : a) \
    X(v_not_b16,          U16, U16, NONE, NONE, PLAIN, ~a) \
    X(v_and_b16,          U16, U16, U16, NONE, PLAIN, a & b) \
    X(v_or_b16,           U16, U16, U16, NONE, PLAIN, a | b) \
    X(v_xor_b16,          U16, U16, U16, NONE, PLAIN, a ^ b) \
    X(v_xor3_b32,         U32, U32, U32, U32, PLAIN, a ^ b ^ c) \
    X(v_or3_b32,          U32, U32, U32, U32, PLAIN, a | b | c) \
    X(v_and_or_b32,       U32, U32, U32, U32, PLAIN, (a & b) | c) \
    X(v_bfi_b32,          U32, U32, U32, U32, PLAIN, (a & b) | (~a & c)) \
    X(v_bfe_u32,          U32, U32, U32, U32, PLAIN, a >> (b & 31) & ((1U << (c & 31)) - 1)) \
    X(v_bfe_i32,          I32, I32, U32, U32, PLAIN, signed_field(a, b & 31, c & 31)) \
    X(v_bfm_b32,          U32, U32, U32, NONE, PLAIN, ((1U << (a & 31)) - 1) << (b & 31)) \
    X(v_bfrev_b32,        U32, U32, NONE, NONE, PLAIN, reverse_bits(a) >> 32) \
    X(v_bcnt_u32_b32,     U32, U32, U32, NONE, PLAIN, count_ones(a) + b) \
    X(v_ffbh_u32,         I32, U32, NONE, NONE, PLAIN, leading_zeros(a, 32)) \
    X(v_ffbh_i32,         I32, I32, NONE, NONE, PLAIN, leading_sign_bits(a, 32)) \
    X(v_ffbl_b32,         I32, U32, NONE, NONE, PLAIN, lowest_one(a)) \
    X(v_mbcnt_lo_u32_b32, U32, U32, U32, NONE, PLAIN, count_ones(a & low_bits((unsigned)lane)) + b) \
    X(v_mbcnt_hi_u32_b32, U32, U32, U32, NONE, PLAIN, count_ones(a & low_bits((unsigned)lane) >> 32) + b) \
    X(v_perm_b32,         U32, U32, U32, U32, PLAIN, permute_bytes((uint64_t)a << 32 | b, c)) \
    X(v_alignbit_b32,     U32, U32, U32, U32, PLAIN, ((uint64_t)a << 32 | b) >> (c & 31)) \
    X(v_alignbyte_b32,    U32, U32, U32, U32, PLAIN, ((uint64_t)a << 32 | b) >> 8 * (c & 3)) \
    X(v_pack_b32_f16,     U32, U16, U16, NONE, PLAIN, b << 16 | a)

#define SHIFTS(X) \
    X(v_lshlrev_b16,  U16, U16, U16, NONE, PLAIN, b << (a & 15)) \
    X(v_lshrrev_b16,  U16, U16, U16, NONE, PLAIN, b >> (a & 15)) \
    X(v_ashrrev_i16,  I16, U16, I16, NONE, PLAIN, b >> (a & 15)) \
    X(v_lshlrev_b32,  U32, U32, U32, NONE, PLAIN, b << (a & 31)) \
    X(v_lshrrev_b32,  U32, U32, U32, NONE, PLAIN, b >> (a & 31)) \
    X(v_ashrrev_i32,  I32, U32, I32, NONE, PLAIN, b >> (a & 31)) \
    X(v_lshlrev_b64,  U64, U32, U64, NONE, PLAIN, b << (a & 63)) \
    X(v_lshrrev_b64,  U64, U32, U64, NONE, PLAIN, b >> (a & 63)) \
    X(v_ashrrev_i64,  I64, U32, I64, NONE, PLAIN, b >> (a & 63)) \
    X(v_lshl_or_b32,  U32, U32, U32, U32, PLAIN, a << (b & 31) | c) \
    X(v_lshl_add_u32, U32, U32, U32, U32, PLAIN, (a << (b & 31)) + c) \
    X(v_lshl_add_u64, U64, U64, U32, U64, PLAIN, (a << (b & 7)) + c) \
    X(v_add_lshl_u32, U32, U32, U32, U32, PLAIN, (a + b) << (c & 31))

#define SUMS(X) \
    SATURABLE(X, v_add_u16,    U16, U16, U16, NONE, PLAIN, (int64_t)a + b) \
    SATURABLE(X, v_sub_u16,    U16, U16, U16, NONE, PLAIN, (int64_t)a - b) \
    SATURABLE(X, v_subrev_u16, U16, U16, U16, NONE, PLAIN, (int64_t)b - a) \
    SATURABLE(X, v_add_i16,    I16, I16, I16, NONE, KEEPS_HIGH, a + b) \
    SATURABLE(X, v_sub_i16,    I16, I16, I16, NONE, KEEPS_HIGH, a - b) \
    SATURABLE(X, v_add_u32,    U32, U32, U32, NONE, PLAIN, (int64_t)a + b) \
    SATURABLE(X, v_sub_u32,    U32, U32, U32, NONE, PLAIN, (int64_t)a - b) \
    SATURABLE(X, v_subrev_u32, U32, U32, U32, NONE, PLAIN, (int64_t)b - a) \
    SATURABLE(X, v_add_i32,    I32, I32, I32, NONE, PLAIN, (int64_t)a + b) \
    SATURABLE(X, v_sub_i32,    I32, I32, I32, NONE, PLAIN, (int64_t)a - b) \
    SATURABLE(X, v_add_co_u32,    U32, U32, U32, NONE, WRITES_MASK, (flag = a + b < a, (int64_t)a + b)) \
    SATURABLE(X, v_sub_co_u32,    U32, U32, U32, NONE, WRITES_MASK, (flag = a < b, (int64_t)a - b)) \
    SATURABLE(X, v_subrev_co_u32, U32, U32, U32, NONE, WRITES_MASK, (flag = b < a, (int64_t)b - a)) \
    X(v_addc_co_u32,    U32, U32, U32, NONE, READS_MASK | WRITES_MASK, add_carrying(a, b, &flag)) \
    X(v_subb_co_u32,    U32, U32, U32, NONE, READS_MASK | WRITES_MASK, subtract_borrowing(a, b, &flag)) \
    X(v_subbrev_co_u32, U32, U32, U32, NONE, READS_MASK | WRITES_MASK, subtract_borrowing(b, a, &flag)) \
    X(v_add3_u32,  U32, U32, U32, U32, PLAIN, a + b + c) \
    X(v_xad_u32,   U32, U32, U32, U32, PLAIN, (a ^ b) + c) \
    X(v_sad_u8,    U32, U32, U32, U32, PLAIN, sum_of_differences(a, b, 8, false) + c) \
    X(v_sad_hi_u8, U32, U32, U32, U32, PLAIN, (sum_of_differences(a, b, 8, false) << 16) + c) \
    X(v_msad_u8,   U32, U32, U32, U32, PLAIN, sum_of_differences(a, b, 8, true) + c) \
    X(v_sad_u16,   U32, U32, U32, U32, PLAIN, sum_of_differences(a, b, 16, false) + c) \
    X(v_sad_u32,   U32, U32, U32, U32, PLAIN, GREATER(a, b) - LESSER(a, b) + c) \
    X(v_lerp_u8,   U32, U32, U32, U32, PLAIN, average_bytes(a, b, c))

#define PRODUCTS(X) \
    X(v_mul_lo_u16,     U16, U16, U16, NONE, PLAIN, a * b) \
    X(v_mul_lo_u32,     U32, U32, U32, NONE, PLAIN, a * b) \
    X(v_mul_hi_u32,     U32, U32, U32, NONE, PLAIN, (uint64_t)a * b >> 32) \
    X(v_mul_hi_i32,     I32, I32, I32, NONE, PLAIN, (int64_t)a * b >> 32) \
    X(v_mul_hi_u32_u24, U32, U32, U32, NONE, PLAIN, u24(a) * u24(b) >> 32) \
    X(v_mul_hi_i32_i24, I32, U32, U32, NONE, PLAIN, i24(a) * i24(b) >> 32) \
    X(v_mad_u64_u32,    U64, U32, U32, U64, WRITES_MASK, flag = (uint64_t)a * b + c < c, (uint64_t)a * b + c) \
    X(v_mad_i64_i32,    I64, I32, I32, I64, WRITES_MASK, add_signed_65((int64_t)a * b, c, &flag)) \
    SATURABLE(X, v_mul_u32_u24,    U32, U32, U32, NONE, PLAIN, u24(a) * u24(b)) \
    SATURABLE(X, v_mul_i32_i24,    I32, U32, U32, NONE, PLAIN, i24(a) * i24(b)) \
    SATURABLE(X, v_mad_u32_u24,    U32, U32, U32, U32, PLAIN, u24(a) * u24(b) + c) \
    SATURABLE(X, v_mad_i32_i24,    I32, U32, U32, I32, PLAIN, i24(a) * i24(b) + c) \
    SATURABLE(X, v_mad_u16,        U16, U16, U16, U16, KEEPS_HIGH, a * b + c) \
    SATURABLE(X, v_mad_i16,        I16, I16, I16, I16, KEEPS_HIGH, a * b + c) \
    SATURABLE(X, v_mad_legacy_u16, U16, U16, U16, U16, PLAIN, a * b + c) \
    SATURABLE(X, v_mad_legacy_i16, I16, I16, I16, I16, PLAIN, a * b + c) \
    SATURABLE(X, v_mad_u32_u16,    U32, U16, U16, U32, PLAIN, (uint64_t)a * b + c) \
    SATURABLE(X, v_mad_i32_i16,    I32, I16, I16, I32, PLAIN, (int64_t)a * b + c)

#define ROWS(X) \
    MOVES_AND_BITS(X) SHIFTS(X) SUMS(X) PRODUCTS(X) \
    ORDERING(X, u16, U16) ORDERING(X, i16, I16) ORDERING(X, u32, U32) ORDERING(X, i32, I32)
// clang-format on

VALU_TABLE(valu_integer_table, ROWS);
