// What an image or typed buffer instruction does with its texels.
#pragma once

#include <stdbool.h>

typedef enum { TEXEL_LOAD, TEXEL_STORE, TEXEL_ATOMIC, TEXEL_SAMPLE, TEXEL_GATHER, TEXEL_RESINFO } TexelAction;

typedef enum {
    // In the name.
    TEXEL_MIP = 1 << 0,
    TEXEL_PACKED = 1 << 1,
    TEXEL_SIGNED = 1 << 2,
    TEXEL_OFFSETS = 1 << 3,
    TEXEL_BIAS = 1 << 4,
    TEXEL_GRADIENTS = 1 << 5,
    TEXEL_G16 = 1 << 6,
    TEXEL_LOD = 1 << 7, // or a clamp for it
    TEXEL_BUFFER = 1 << 8,
    TEXEL_STATES_FORMAT = 1 << 9, // tbuffer
    TEXEL_D16_HIGH = 1 << 10,
    // In the name of a buffer instruction, or a modifier.
    TEXEL_D16 = 1 << 11,
    TEXEL_A16 = 1 << 12,
    TEXEL_UNNORMALIZED = 1 << 13,
    TEXEL_ARRAY = 1 << 14, // `da`, before gfx10

    // Of the machine: with SRAM ECC, a D16 load clears the half that it does not fill.
    TEXEL_CLEARS_HALF = 1 << 15,
} TexelFlag;

enum { MOST_ADDRESS_WORDS = 12, MOST_DATA_WORDS = 4 };

// gfx8 gives each 16-bit value a register of its own.
static inline bool texel_packs_halves(unsigned flags, unsigned generation) {
    return flags & TEXEL_D16 && generation > 8;
}

static inline unsigned texel_value_count(TexelAction action, unsigned dmask) {
    return action == TEXEL_GATHER ? 4 : (unsigned)__builtin_popcount(dmask);
}
