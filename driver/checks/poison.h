// Following values that nothing wrote through a wave's registers.
//
// Each register has a mask of the bits that are in doubt. An instruction that touches such a register is
// first tried with those bits changed: the bits of its result that change too are in doubt in turn. So every
// opcode is followed by its own meaning, and a value that is masked off or not selected raises nothing.
#pragma once

#include "isa/register_use.h"
#include "sim/finding.h"

// The read that a doubtful value came from.
typedef struct {
    Party reader;
    Space space;    // SPACE_NOWHERE for a register
    uint64_t place; // as describe_place takes it, or the register's number
} Origin;

// An origin's number counts from 1, and has this bit once arithmetic has been done on the value.
#define ORIGIN_COMPUTED 0x80000000U

enum { SCALARS = REGISTER_COUNT - FIRST_SCALAR, SCALAR_SCC = REGISTER_SCC - FIRST_SCALAR };

// A vector register's words mean nothing until some of its lanes are doubted.
typedef struct {
    Lanes doubt[ALL_VGPRS], origins[ALL_VGPRS];
    uint64_t doubted_lanes[ALL_VGPRS];
    uint64_t fresh_lanes[VGPR_COUNT]; // which nothing has read or written
    uint32_t scalar_doubt[SCALARS], scalar_origins[SCALARS];
    unsigned doubted_count; // of registers of both kinds
} WavePoison;

// One group's.
typedef struct {
    VECTOR(Origin) origins;
    WavePoison *waves;
    bool lacks_memory;
} Poison;

bool poison_start(Poison *poison, const Group *group);
void poison_end(Poison *poison);

// Returns 0, and the value is then trusted, when there is no room.
uint32_t poison_add_origin(Poison *poison, const Origin *origin);

// The doubt of a register, to be changed. Call poison_recount afterwards.
Lanes *poison_open(WavePoison *poison, unsigned index);
void poison_recount(WavePoison *poison, unsigned index);
void poison_set_scalar(WavePoison *poison, unsigned index, uint32_t doubt, uint32_t origin);
void poison_trust_all(WavePoison *poison);

// Before each vector instruction: the fresh lanes that it reads become doubted.
void poison_touch_fresh(Poison *poison, Wave *wave, const Instruction *instruction, const RegisterUses *uses);

// `use` is a deed, such as "stored".
void poison_report(const Poison *poison, Wave *wave, const Instruction *instruction, unsigned lane,
                   uint32_t origin, const char *use);

// Runs an instruction of a wave that has a doubted register.
void poison_run(Poison *poison, Wave *wave, const Instruction *instruction, const RegisterUses *uses);

INLINE uint32_t poison_doubt(const WavePoison *poison, unsigned index, size_t lane) {
    return poison->doubted_lanes[index] ? poison->doubt[index].lane[lane] : 0;
}

INLINE const Origin *poison_origin(const Poison *poison, uint32_t number) {
    return &poison->origins.items[(number & ~ORIGIN_COMPUTED) - 1];
}

INLINE bool poison_crosses_lanes(const Instruction *instruction) {
    return instruction->operation.flags & (CROSSES_LANES | FIRST_LANE | NAMED_LANE);
}
