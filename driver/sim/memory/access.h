// What all memory instructions share. An instruction first turns each lane's address into a checked host
// pointer, in the way of its own family, and then transfers data through those pointers.
#pragma once

#include "sim/memory/address_space.h"
#include "sim/wave.h"

typedef enum { ACCESS_LOAD, ACCESS_STORE, ACCESS_ATOMIC } AccessKind;

typedef enum {
    WHOLE = 0,
    SIGNED = 1 << 0,
    LOW_HALF = 1 << 1, // a load leaves the register's other half as it was
    HIGH_HALF = 1 << 2,
} AccessFlag;

// The new value in memory. `second` is the value to compare with, or a second operand.
typedef uint64_t Atomic(uint64_t old, uint64_t data, uint64_t second);

typedef struct {
    const char *name;
    AccessKind kind;
    unsigned size; // in bytes
    unsigned flags;
    Atomic *atomic;
} AccessRow;

// By the name after flat_, global_, scratch_ or buffer_, and by the name after ds_ and without _rtn.
const AccessRow *access_row_for_memory(const char *name);
const AccessRow *access_row_for_lds(const char *name);

enum { LARGEST_ACCESS = 16 };

// In the last word of a buffer descriptor. Only that of scratch has it.
enum { BUFFER_ADDS_LANE = 1 << 23 };

typedef struct {
    uint8_t *host[LANES]; // a lane that accesses nothing points to `nowhere`
    alignas(8) uint8_t nowhere[LARGEST_ACCESS];
} Pointers;

// One lane's access.
typedef struct {
    Wave *wave;
    const Instruction *instruction;
    AccessKind kind;
    unsigned size;
    unsigned lane; // LANES for a scalar instruction
} Access;

// Each returns the host pointer, or fails the wave and returns NULL.
uint8_t *access_lds(const Access *access, uint32_t offset);
uint8_t *access_scratch(const Access *access, uint32_t offset);
uint8_t *access_other_region(const Access *access, uint64_t address);

INLINE uint8_t *access_global(const Access *access, uint64_t address) {
    const SimRegion *region = &access->wave->recent[0];
    if (region_holds(region, address, access->size) && (access->kind == ACCESS_LOAD || !region->read_only))
        return region->host + (address - region->address);
    return access_other_region(access, address);
}

INLINE void pointers_clear(Pointers *pointers) {
    memset(pointers->nowhere, 0, sizeof pointers->nowhere);
    FOR_LANES(lane)
        pointers->host[lane] = pointers->nowhere;
}

void transfer_load_short(Lanes *to, const Pointers *pointers, const AccessRow *row, uint64_t active);
// `second` and `result` may be NULL. Fails the wave for an address that is not aligned.
void transfer_atomic(Wave *wave, const Instruction *instruction, const Pointers *pointers, Lanes *result,
                     const Lanes *data, const Lanes *second);

INLINE void transfer_load(Lanes *to, const Pointers *pointers, const AccessRow *row, uint64_t active) {
    if (row->size < 4)
        transfer_load_short(to, pointers, row, active);
    for (size_t word = 0; word < row->size / 4; word++) {
        Lanes loaded;
        FOR_LANES(lane)
            loaded.lane[lane] = load_u32(pointers->host[lane] + 4 * word);
        lanes_write(&to[word], &loaded, active);
    }
}

INLINE void transfer_store(const Pointers *pointers, const Lanes *from, const AccessRow *row) {
    size_t skipped = row->flags & HIGH_HALF ? 2 : 0;
    if (row->size < 4)
        FOR_LANES(lane)
            memcpy(pointers->host[lane], (const uint8_t *)&from->lane[lane] + skipped,
                   row->size == 1 ? 1 : 2);
    for (size_t word = 0; word < row->size / 4; word++)
        FOR_LANES(lane)
            memcpy(pointers->host[lane] + 4 * word, &from[word].lane[lane], 4);
}
