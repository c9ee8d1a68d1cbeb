// The registers that a descriptor gives to each wave.
#pragma once

#include "lint/linter.h"

typedef struct {
    unsigned vector; // from gfx90a, VGPRs and AGPRs together
    unsigned vgprs, agprs;
    unsigned sgprs; // with VCC, which is the last two; 0 where every wave has them all
} Allotment;

static inline Allotment allotment_of(const LintKernel *kernel, const Chip *chip) {
    const Descriptor *descriptor = &kernel->descriptor;
    bool is_unified = chip->family & FROM_CDNA2;
    unsigned vector = ((descriptor->rsrc1 & 0x3f) + 1) * (is_unified || kernel->lanes == 32 ? 8 : 4);
    unsigned first_agpr = ((descriptor->rsrc3 & 0x3f) + 1) * 4;
    unsigned vgprs = is_unified && first_agpr < vector ? first_agpr : vector;
    // The field counts in eights, and the hardware hands them out in sixteens.
    unsigned sgprs = ((descriptor->rsrc1 >> 6 & 15) / 2 + 1) * 16;
    return (Allotment){vector, vgprs, is_unified ? vector - vgprs : vector,
                       chip->family & ALL_GCN ? sgprs : 0};
}
