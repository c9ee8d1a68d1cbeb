// A vector register, and loops over its lanes. Those that matter for speed go by blocks of eight, which are
// the host's vectors, and take the number of blocks that the wave has.
#pragma once

#include <stdalign.h>
#include <stddef.h>

#include "isa/integer_math.h"
#include "isa/operand.h"

enum { BLOCK_LANES = 8, MOST_BLOCKS = LANES / BLOCK_LANES };

typedef uint32_t Block __attribute__((vector_size(4 * BLOCK_LANES), aligned(4 * BLOCK_LANES)));
typedef int32_t SignedBlock __attribute__((vector_size(4 * BLOCK_LANES), aligned(4 * BLOCK_LANES)));

typedef union {
    uint32_t lane[LANES];
    Block block[MOST_BLOCKS];
} Lanes;

#define BLOCK_POSITIONS ((Block){0, 1, 2, 3, 4, 5, 6, 7})

// NOLINTBEGIN(bugprone-macro-parentheses): the first arguments are names to declare.
#define FOR_LANES(lane) for (unsigned lane = 0; lane < LANES; lane++)
#define FOR_BLOCKS(block, count) _Pragma("GCC unroll 8") for (unsigned block = 0; block < (count); block++)

// `lane` takes the number of each set bit, from the lowest.
#define FOR_ACTIVE_LANES(lane, mask)                                                                         \
    for (uint64_t rest_ = (mask), lane; rest_ && (lane = (uint64_t)__builtin_ctzll(rest_), true);            \
         rest_ &= rest_ - 1)
// NOLINTEND(bugprone-macro-parentheses)

typedef uint32_t Quad __attribute__((vector_size(16)));

// These two give the top bit of each lane.
INLINE unsigned quad_signs(Quad quad) {
#if defined(__x86_64__)
    return (unsigned)__builtin_ia32_movmskps((float __attribute__((vector_size(16))))quad);
#else
    return quad[0] >> 31 | quad[1] >> 31 << 1 | quad[2] >> 31 << 2 | quad[3] >> 31 << 3;
#endif
}

typedef union {
    Block block;
    Quad quads[2];
} BlockHalves;

INLINE unsigned block_signs(Block block) {
    BlockHalves halves = {block};
    return quad_signs(halves.quads[0]) | quad_signs(halves.quads[1]) << 4;
}

INLINE bool block_has_sign(Block block) {
    BlockHalves halves = {block};
    return quad_signs(halves.quads[0] | halves.quads[1]) != 0;
}

// All ones in the lanes of that block whose bit is set.
INLINE Block block_of_mask(uint64_t mask, unsigned block) {
    const Block bits = {1, 2, 4, 8, 16, 32, 64, 128};
    return (Block)(((uint32_t)(mask >> BLOCK_LANES * block) & bits) == bits);
}

INLINE void lanes_fill(Lanes *lanes, uint32_t value, unsigned blocks) {
    FOR_BLOCKS(i, blocks)
        lanes->block[i] = (Block){0} + value;
}

// 1 or 0 in each lane.
INLINE void lanes_from_mask(Lanes *lanes, uint64_t mask, unsigned blocks) {
    FOR_BLOCKS(i, blocks)
        lanes->block[i] = block_of_mask(mask, i) >> 31;
}

INLINE uint64_t lanes_to_mask(const Lanes *lanes, unsigned blocks) {
    uint64_t mask = 0;
    FOR_BLOCKS(i, blocks)
        mask |= (uint64_t)block_signs(lanes->block[i] << 31) << BLOCK_LANES * i;
    return mask;
}

// Changes only the lanes in `mask`.
INLINE void lanes_write(Lanes *to, const Lanes *from, uint64_t mask, unsigned blocks) {
    if (__builtin_expect(mask == low_bits(blocks * BLOCK_LANES), true)) {
        FOR_BLOCKS(i, blocks)
            to->block[i] = from->block[i];
        return;
    }
    FOR_BLOCKS(i, blocks) {
        Block active = block_of_mask(mask, i);
        to->block[i] = (from->block[i] & active) | (to->block[i] & ~active);
    }
}

#if defined(__x86_64__)
#define FOR_AVX2 __attribute__((target("avx2,fma,bmi,bmi2")))
#else
#define FOR_AVX2
#endif

// Code that loops over lanes is compiled for each kind of host and each size of wave. DEFINE(name, its
// variant, the attribute, blocks) defines name_VARIANT, and VARIANTS_OF lists them in the order of
// variant_for.
enum { VARIANT_COUNT = 4 };
#define DEFINE_VARIANTS(DEFINE, name)                                                                        \
    DEFINE(name, portable32, , MOST_BLOCKS / 2)                                                              \
    DEFINE(name, portable64, , MOST_BLOCKS)                                                                  \
    DEFINE(name, avx2_32, FOR_AVX2, MOST_BLOCKS / 2) DEFINE(name, avx2_64, FOR_AVX2, MOST_BLOCKS)
#define VARIANTS_OF(name)                                                                                    \
    { name##_portable32, name##_portable64, name##_avx2_32, name##_avx2_64 }
