// Integer operations on the bytes of a register.
#pragma once

#include <stdbool.h>

#include "isa/integer_math.h"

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

// Slides b along a's eight bytes, and adds each of four sums to 16 bits of c.
INLINE uint64_t four_differences(uint64_t a, uint32_t b, uint64_t c, bool masked, bool clamps) {
    uint64_t result = 0;
    for (unsigned i = 0; i < 4; i++) {
        uint64_t sum =
            sum_of_differences((uint32_t)(a >> 8 * i), b, 8, masked) + unsigned_field(c, 16 * i, 16);
        result |= (clamps ? LESSER(sum, UINT16_MAX) : sum & 0xffff) << 16 * i;
    }
    return result;
}

INLINE int64_t shift_into_bytes(int32_t low, int32_t high, uint32_t shift, int lowest) {
    return (saturate(high >> (shift & 31), lowest, lowest + 255) & 0xff) << 8 |
           (saturate(low >> (shift & 31), lowest, lowest + 255) & 0xff);
}
