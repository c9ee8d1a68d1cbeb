// What the race and uninit checks share: they see each access just before its data moves. A shadowed dispatch
// runs on one thread, so nothing here needs a lock, and findings do not depend on timing.
#pragma once

#include "sim/checks/finding.h"

// LDS, a wave's scratch, or a region.
typedef struct {
    Space space;
    SimRegion region;
    uint32_t *origins;         // for each word of LDS and scratch: see poison.h
    struct HistoryPage **past; // see race.c
} Area;

// One instruction's access, or half of a pair.
typedef struct {
    Wave *wave;
    const Instruction *instruction;
    AccessKind kind;
    unsigned size;
    uint64_t lanes;
    uint8_t *const *host;  // for each lane
    unsigned data, result; // vector registers, or NO_REGISTER
    unsigned skipped;      // bytes of the data register before those that are stored
    bool exchanges;        // an atomic swap, or compare and swap
} Transfer;

enum { NO_REGISTER = UINT16_MAX };

struct Shadow {
    Dispatch *dispatch;
    unsigned group_waves; // in a full group
    Area lds, scratch[MOST_WAVES];
    VECTOR(Area *) regions;
    Area *recent;
    struct Ordering *ordering; // NULL without the race check
    struct Poison *poison;     // NULL without the uninit check
    bool lacks_memory;
};

// Leaves dispatch->shadow NULL when neither check is on.
bool shadow_open(Dispatch *dispatch, Error *err);
// False when the checks ran out of memory on the way.
bool shadow_close(Dispatch *dispatch);
// Its waves have been started.
void shadow_group(Group *group);
void shadow_vector(Wave *wave, const Instruction *instruction, const Pointers *pointers, unsigned data,
                   unsigned result);
void shadow_scalar(const Access *access, uint8_t *host);

// Zeroed memory, or NULL, which fails the dispatch at its end.
void *shadow_allocate(Shadow *shadow, size_t count, size_t size);
Area *shadow_find_region(Shadow *shadow, const uint8_t *host);
// "offset 8 of argument 0 (int* out)"
void shadow_describe(Buffer *out, const Shadow *shadow, const Area *area, uint64_t offset);

INLINE bool area_holds(const Area *area, const uint8_t *host) {
    return (uintptr_t)host - (uintptr_t)area->region.host < area->region.size;
}

// NULL for an access that the hardware drops.
INLINE Area *shadow_area(Shadow *shadow, const Wave *wave, const uint8_t *host) {
    if (area_holds(&shadow->lds, host))
        return &shadow->lds;
    if (area_holds(&shadow->scratch[wave->number], host))
        return &shadow->scratch[wave->number];
    return shadow->recent && area_holds(shadow->recent, host) ? shadow->recent
                                                              : shadow_find_region(shadow, host);
}

// Byte `at` of what a lane holds in consecutive registers.
INLINE uint8_t *lane_byte(Lanes *registers, uint64_t lane, unsigned at) {
    return (uint8_t *)&registers[at / 4].lane[lane] + at % 4;
}
