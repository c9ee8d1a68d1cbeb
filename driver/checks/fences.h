// What is left of a source's fences in machine code.
#pragma once

#include "sim/instruction.h"

typedef enum {
    FENCE_NONE,
    FENCE_STORES_DONE, // waits for all of the wave's stores
    FENCE_WRITE_BACK,  // starts writing a cache back for the whole GPU
    FENCE_INVALIDATE,  // makes later loads see what the whole GPU has released
} Fence;

Fence fence_of(const Instruction *instruction, unsigned generation);
// Whether the GPU has several L2 caches, so that a release needs FENCE_WRITE_BACK too.
bool fences_need_write_back(const Target *target);

// Up to gfx9 a store counts with the loads, and later on a counter of its own.
typedef struct {
    bool joins;
    uint8_t allowed; // how many may still be under way after it, or NO_WAIT
} StoreCounting;

StoreCounting store_counting_of(const Operation *operation, unsigned generation);
