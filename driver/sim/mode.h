// The MODE register.
#pragma once

#include "isa/operand.h"

// Rounding and denormals have one field for f32, and then one for f64 and f16.
enum { MODE_ROUND_SHIFT = 0, MODE_DENORMAL_SHIFT = 4 };
enum { DENORMALS_IN = 1 << 0, DENORMALS_OUT = 1 << 1 };

enum {
    MODE_PLAIN = 0xf0, // rounds to nearest, and keeps denormals
    MODE_DX10_CLAMP = 1 << 8,
    MODE_IEEE = 1 << 9,
    MODE_TRAPS = 0x3ff800, // after each instruction, and on each exception
    MODE_FP16_OVERFLOW = 1 << 23,
    MODE_INDEXES = 1 << 27, // up to gfx9: between s_set_gpr_idx_on and _off
    MODE_SKIPS = 1 << 28,   // up to gfx9: vector instructions do nothing
    MODE_STACK_SHIFT = 29,  // up to gfx9: how many forks are open
};

// The simulator's own, in bits that code cannot see: generations differ in the corners of their arithmetic.
enum { MODE_IS_RDNA = 1 << 25, MODE_IS_GFX11_ON = 1 << 26, MODE_IS_GFX12 = 1 << 22 };
enum { MODE_FLUSHES_PRODUCTS = 1 << 24 };
enum { MODE_GENERATION = MODE_IS_RDNA | MODE_IS_GFX11_ON | MODE_IS_GFX12 | MODE_FLUSHES_PRODUCTS };

// gfx12 has no bits for these, and behaves as if they were set.
enum { MODE_FIXED_IN_GFX12 = MODE_DX10_CLAMP | MODE_IEEE | MODE_IS_GFX12 };

static inline uint32_t mode_field(uint32_t mode, unsigned shift, ValueType type) {
    return mode >> (shift + (type == TYPE_F32 ? 0 : 2)) & 3;
}
