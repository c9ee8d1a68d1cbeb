// Buffer descriptors, and where a buffer instruction's lanes fall.
#pragma once

#include "sim/memory/access.h"

// In the last word of a descriptor.
enum { BUFFER_ADDS_LANE = 1 << 23 };

typedef struct {
    Lanes low, high; // of each address
    Lanes room;      // how many bytes from there are in range, up to the size that was asked for
} BufferPlaces;

// False when it has failed the wave.
bool buffer_locate(BufferPlaces *places, Wave *wave, const Instruction *instruction, uint64_t lanes,
                   unsigned size, int32_t offset);
