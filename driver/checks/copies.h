// Unwritten bytes that are copied to global memory as they are. They may be padding, so they are a finding
// only as one whole number of a buffer of numbers, or when their work-item stores nothing written near them.
#pragma once

#include "checks/poison.h"

typedef struct {
    uint64_t region;
    unsigned size;
} ElementSize;

// What a dispatch has learnt of its buffers.
typedef VECTOR(ElementSize) ElementSizes;

typedef struct {
    uint32_t offsets[LANES];
    uint64_t start, lanes;
    unsigned size;
} PastStore;

enum { STORES_REMEMBERED = 8 };

typedef struct {
    PastStore stores[STORES_REMEMBERED];
    unsigned count;
} PastStores;

typedef struct {
    Wave *wave;
    const Instruction *instruction;
    uint64_t address;
    unsigned lane, size;
    uint32_t origin;
} LoneCopy;

// One group's.
typedef struct {
    ElementSizes *element_sizes;
    VECTOR(LoneCopy) lone;
    PastStores *past; // for each wave
} Copies;

bool copies_start(Copies *copies, ElementSizes *element_sizes, unsigned wave_count);
// For each store to global memory. `copying` has the lanes whose data holds such bytes.
void copies_see_store(Copies *copies, Poison *poison, const Access *access, uint64_t copying);
// Reports those that are still alone.
void copies_end(Copies *copies, const Poison *poison);
