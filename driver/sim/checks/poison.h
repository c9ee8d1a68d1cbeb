// Following values that nothing wrote through a wave's vector registers.
//
// Each register has a mask of the bits that are in doubt. An instruction that touches such a register is
// first tried with those bits changed: the bits of its result that change too are in doubt in turn. So every
// opcode is followed by its own meaning, and a value that is masked off or not selected raises nothing.
#pragma once

#include "sim/checks/shadow.h"

// The read that a doubtful value came from.
typedef struct {
    Party reader;
    const Area *area;
    uint64_t offset;
    bool may_be_copied; // it looks like padding, or lies in a buffer, where a copy keeps it unwritten
} Origin;

// An origin's number counts from 1, and has this bit once arithmetic has been done on the value.
#define ORIGIN_COMPUTED 0x80000000U

enum { ALL_VGPRS = VGPR_COUNT + REGISTER_SLACK };

typedef struct WavePoison {
    Lanes doubt[ALL_VGPRS], origins[ALL_VGPRS];
    bool is_doubted[ALL_VGPRS]; // when false, `doubt` is zero
    unsigned doubted_count;
} WavePoison;

typedef struct Poison {
    VECTOR(Origin) origins; // of the running group
    WavePoison *waves;
    void *block; // that `waves` is aligned within
} Poison;

Poison *poison_create(Shadow *shadow);
// Accepts NULL.
void poison_destroy(Poison *poison);
void poison_start_wave(Poison *poison, Wave *wave);
uint32_t poison_add_origin(Shadow *shadow, const Origin *origin);
// Call it after changing a register's `doubt`.
void poison_recount(WavePoison *poison, unsigned index);
// `use` is a deed, such as "compared".
void poison_report(Wave *wave, const Instruction *instruction, unsigned lane, uint32_t origin,
                   const char *use);
// Executes an instruction of a wave that has a doubted register.
void poison_execute(Wave *wave, const Instruction *instruction);

INLINE const Origin *poison_origin(const Poison *poison, uint32_t number) {
    return &poison->origins.items[(number & ~ORIGIN_COMPUTED) - 1];
}
