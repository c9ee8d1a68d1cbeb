// How many waves of a kernel a SIMD can hold at once.
#pragma once

#include "format/object/metadata.h"

typedef struct {
    unsigned waves;      // per SIMD; 0 when the processor is unknown
    unsigned most_waves; // what the hardware holds
    // "hardware", "vgprs", "sgprs", "lds" or "group size"; "" when the processor is unknown
    const char *limit;
} Occupancy;

// For groups of the kernel's required size, or else its largest, with no dynamic LDS.
Occupancy occupancy_of(const Kernel *kernel, const CodeObject *object);
