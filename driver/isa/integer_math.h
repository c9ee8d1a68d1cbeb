// Integer operations that scalar and vector opcodes share, with the cases that C leaves undefined spelled
// out.
#pragma once

#include <stdint.h>

#define INLINE static inline __attribute__((always_inline))

#define LESSER(a, b) ((a) < (b) ? (a) : (b))
#define GREATER(a, b) ((a) > (b) ? (a) : (b))
#define MEDIAN(a, b, c) GREATER(LESSER(a, b), LESSER(GREATER(a, b), c))

INLINE int64_t saturate(int64_t value, int64_t lowest, int64_t highest) {
    return LESSER(GREATER(value, lowest), highest);
}

INLINE uint64_t low_bits(unsigned count) {
    return count >= 64 ? UINT64_MAX : (1ULL << count) - 1;
}

// The low `width` bits as a signed number.
INLINE int64_t sign_extend(uint64_t value, unsigned width) {
    return width == 0 ? 0 : width >= 64 ? (int64_t)value : (int64_t)(value << (64 - width)) >> (64 - width);
}

INLINE uint64_t unsigned_field(uint64_t value, unsigned offset, unsigned width) {
    return value >> offset & low_bits(width);
}

INLINE int64_t signed_field(int64_t value, unsigned offset, unsigned width) {
    return sign_extend((uint64_t)(value >> offset), width);
}

INLINE uint64_t reverse_bits(uint64_t value) {
    value = (value >> 1 & 0x5555555555555555) | (value & 0x5555555555555555) << 1;
    value = (value >> 2 & 0x3333333333333333) | (value & 0x3333333333333333) << 2;
    value = (value >> 4 & 0x0f0f0f0f0f0f0f0f) | (value & 0x0f0f0f0f0f0f0f0f) << 4;
    return __builtin_bswap64(value);
}

INLINE uint32_t count_ones(uint64_t value) {
    return (uint32_t)__builtin_popcountll(value);
}

// Each is -1 when there is no such bit.
INLINE int lowest_one(uint64_t value) {
    return value ? __builtin_ctzll(value) : -1;
}

INLINE int leading_zeros(uint64_t value, int width) {
    return value ? __builtin_clzll(value) - (64 - width) : -1;
}

INLINE int leading_sign_bits(int64_t value, int width) {
    return leading_zeros((uint64_t)(value < 0 ? ~value : value), width);
}

// The step of v_prng_b32.
INLINE uint32_t next_random(uint32_t state) {
    return state << 1 ^ (state >> 31 ? 197 : 0);
}
