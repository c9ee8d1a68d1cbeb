// Families of processors that share their wait states and the way their registers are declared.
#pragma once

#include "isa/machine.h"

typedef enum {
    CHIP_GFX8 = 1 << 0,
    CHIP_VEGA = 1 << 1,
    CHIP_CDNA1 = 1 << 2,
    CHIP_CDNA2 = 1 << 3,
    CHIP_CDNA3 = 1 << 4,
    CHIP_CDNA4 = 1 << 5,
    CHIP_GFX10 = 1 << 6,
    CHIP_GFX11 = 1 << 7,
    CHIP_GFX12 = 1 << 8,

    FROM_CDNA3 = CHIP_CDNA3 | CHIP_CDNA4,
    FROM_CDNA2 = CHIP_CDNA2 | FROM_CDNA3,
    ALL_CDNA = CHIP_CDNA1 | FROM_CDNA2,
    ALL_GFX9 = CHIP_VEGA | ALL_CDNA,
    ALL_GCN = CHIP_GFX8 | ALL_GFX9,
    ALL_RDNA = CHIP_GFX10 | CHIP_GFX11 | CHIP_GFX12,
} ChipFamily;

typedef struct {
    ChipFamily family;
    Machine machine;
} Chip;

// False for a processor whose instructions isa/ does not know.
bool chip_for(Chip *chip, const Target *target);
