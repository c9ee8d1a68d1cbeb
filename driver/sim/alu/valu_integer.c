// The meanings of isa/rows/valu_integer.def.
#include "sim/alu/integer_bytes.h"
#include "sim/alu/valu.h"

INLINE int64_t i24(uint32_t value) {
    return (int32_t)(value << 8) >> 8;
}

INLINE uint64_t u24(uint32_t value) {
    return value & 0xffffff;
}

INLINE uint32_t add_carrying(uint32_t a, uint32_t b, uint32_t *carry, bool clamps) {
    uint32_t sum = a + b + *carry;
    *carry = (sum < a) | (*carry & (sum == a));
    return clamps && *carry ? UINT32_MAX : sum;
}

INLINE uint32_t subtract_borrowing(uint32_t a, uint32_t b, uint32_t *borrow, bool clamps) {
    uint32_t difference = a - b - *borrow;
    *borrow = (a < b) | (*borrow & (a == b));
    return clamps && *borrow ? 0 : difference;
}

// In these two, the flag is bit 64 of the exact sum.
INLINE uint64_t add_unsigned_65(uint64_t a, uint64_t b, uint32_t *flag, bool clamps) {
    *flag = a + b < b;
    return clamps && *flag ? UINT64_MAX : a + b;
}

INLINE uint64_t add_signed_65(int64_t a, int64_t b, uint32_t *flag, bool clamps) {
    int64_t sum;
    bool overflows = __builtin_add_overflow(a, b, &sum);
    *flag = overflows ? a < 0 : sum < 0;
    return (uint64_t)(clamps && overflows ? (a < 0 ? INT64_MIN : INT64_MAX) : sum);
}

// Each bit of the result is the table's bit number abc.
INLINE uint32_t look_up_bits(uint32_t table, uint32_t a, uint32_t b, uint32_t c) {
    uint32_t result = 0;
    for (unsigned i = 0; i < 8; i++)
        result |= (i & 4 ? a : ~a) & (i & 2 ? b : ~b) & (i & 1 ? c : ~c) & -(table >> i & 1);
    return result;
}

#define ROWS "isa/rows/valu_integer.def"
#define TABLE valu_integer_table
#include "sim/alu/valu_table.inc"
