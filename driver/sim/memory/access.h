// What all memory instructions share. An instruction forms its lanes' addresses in the way of its own family.
// They are then checked together, and the lanes that fall in one piece of memory move their data as one
// Access.
#pragma once

#include "sim/wave.h"

// From the widest. An access to nowhere is one that the hardware drops; it reads zeros.
typedef enum { SPACE_GLOBAL, SPACE_LDS, SPACE_SCRATCH, SPACE_NOWHERE } Space;

// Vector registers past those that code can name.
enum {
    STAGED_DATA = VGPR_COUNT,
    STAGED_OPERAND = STAGED_DATA + 4,
    STAGED_RESULT = STAGED_OPERAND + 4,
    NO_REGISTER = UINT16_MAX
};

typedef struct {
    Wave *wave;
    const Instruction *instruction;
    AccessKind kind;
    unsigned size;                 // for each lane
    uint16_t result, data, second; // vector registers, or NO_REGISTER
    uint64_t flags;                // SIGNED, LOW_HALF and HIGH_HALF

    // Where it lies, once the addresses are checked.
    Space space;
    uint64_t lanes;
    const SimRegion *region; // of global memory
    uint64_t origin;         // within the region, the group's LDS or the wave's scratch
    uint8_t *host;           // of the origin
    const Lanes *offsets;    // from the origin
} Access;

// Each checks the addresses of `lanes`, tells the observers and moves the data. After a fault it has failed
// the wave, and returns false.
typedef struct Reach {
    bool (*global)(Access *access, uint64_t lanes, const Lanes *low, const Lanes *high, uint64_t addend);
    bool (*lds)(Access *access, uint64_t lanes, const Lanes *addresses, uint32_t addend);
    bool (*scratch)(Access *access, uint64_t lanes, const Lanes *addresses, uint32_t addend);
    void (*nowhere)(Access *access, uint64_t lanes);
} Reach;

const Reach *reach_for(const DecodeSetting *setting);

extern const Lanes zero_lanes, four_bytes_a_lane;

// The one that holds `address`, or NULL. It stays valid until the next call.
const SimRegion *access_find_region(Wave *wave, uint64_t address);

INLINE uint16_t access_register(const Operand *operand) {
    return operand->kind == OPERAND_VGPR ? operand->index : NO_REGISTER;
}

// As the instruction's row and operands have it. Only LDS instructions name the second operand of an atomic;
// the others keep it after the first.
INLINE Access access_of(Wave *wave, const Instruction *instruction) {
    const Operation *operation = &instruction->operation;
    const Operand *data = &operation->operands[SLOT_DATA];
    Access access;
    access.wave = wave;
    access.instruction = instruction;
    access.kind = operation_access(operation);
    access.size = operation->opcode->access.size;
    access.result = access_register(&operation->operands[SLOT_RESULT]);
    access.data = access_register(data);
    access.second = data->count * 4U > access.size && access.kind == ACCESS_ATOMIC
                        ? (uint16_t)(data->index + access.size / 4)
                        : access_register(&operation->operands[SLOT_SECOND_DATA]);
    access.flags = operation->flags;
    return access;
}

INLINE void access_set_place(Access *access, Space space, uint64_t lanes, uint8_t *host,
                             const Lanes *offsets) {
    access->space = space;
    access->lanes = lanes;
    access->origin = 0;
    access->host = host;
    access->offsets = offsets;
}

// Fails the wave for an address that is not aligned.
void access_update(const Access *access);

// For observers: a lane's offset within the region, the group's LDS or the wave's scratch.
INLINE uint64_t access_offset(const Access *access, uint64_t lane) {
    return access->origin + access->offsets->lane[lane];
}

// Leaves out most lanes whose address a later one has too.
uint64_t access_distinct_lanes(const Access *access);

// That offset as describe_place takes it.
INLINE uint64_t access_place(const Access *access, uint64_t offset) {
    return access->space == SPACE_GLOBAL    ? access->region->address + offset
           : access->space == SPACE_SCRATCH ? offset % access->wave->scratch_size
                                            : offset;
}

// Byte `at` of what a lane moves, in consecutive registers.
INLINE uint8_t *access_byte(const Access *access, Lanes *registers, uint64_t lane, unsigned at) {
    at += access->flags & HIGH_HALF ? 2 : 0;
    return (uint8_t *)&registers[at / 4].lane[lane] + at % 4;
}
