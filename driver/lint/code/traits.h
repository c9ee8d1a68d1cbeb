// The kinds of instruction that the manuals' tables of wait states name.
#pragma once

#include "isa/operation.h"
#include "lint/code/chip.h"

typedef enum {
    IS_SALU = 1 << 0,
    IS_VALU = 1 << 1, // but no matrix instruction
    IS_VMEM = 1 << 2,
    IS_LDS = 1 << 3,
    IS_SMEM = 1 << 4,
    IS_DPP = 1 << 5,
    IS_DOT = 1 << 6,
    IS_TRANSCENDENTAL = 1 << 7,
    IS_DIV_FMAS = 1 << 8,
    IS_PERMLANE = 1 << 9,
    IS_VECTOR_NOP = 1 << 10,
    IS_XDL = 1 << 11,   // MFMA on narrow elements; up to gfx90a, on f32 too
    IS_SGEMM = 1 << 12, // on f32
    IS_DGEMM = 1 << 13, // on f64
    IS_WMMA = 1 << 14,
    READS_AGPR = 1 << 15,  // v_accvgpr_read
    WRITES_AGPR = 1 << 16, // v_accvgpr_write
    SELECTS_LANE = 1 << 17,
    READS_LANE = 1 << 18,
    SHIFTS_RESULT = 1 << 19,
    STORES_WIDE = 1 << 20,     // and so reads its data late
    SENDS_M0 = 1 << 21,        // in a message, or to GDS
    ADDRESSES_BY_M0 = 1 << 22, // LDS or scalar registers
    SETS_HWREG = 1 << 23,
    GETS_HWREG = 1 << 24,
    MAY_SET_VSKIP = 1 << 25, // by s_setreg
    SETS_VSKIP = 1 << 26,
    SETS_PRIORITY = 1 << 27,

    IS_MFMA = IS_XDL | IS_SGEMM | IS_DGEMM,
    IS_MEMORY = IS_VMEM | IS_LDS,
    ANY_VALU = IS_VALU | IS_MFMA | IS_WMMA,
} Trait;

typedef uint32_t Traits;

Traits traits_of(const Operation *operation, const Chip *chip);
// How many passes of four cycles an MFMA takes: 2, 4, 8 or 16.
unsigned matrix_passes(const Operation *operation, const Chip *chip);
// The number of the hardware register that an instruction sets or gets.
unsigned hardware_register_of(const Operation *operation);
