// Which registers an instruction reads and writes, down to their halves.
#pragma once

#include "sim/decode/bind.h"

enum { HALF_LOW = 1 << 0, HALF_HIGH = 1 << 1, BOTH_HALVES = HALF_LOW | HALF_HIGH };

// One numbering for all registers: the scalar ones follow the vector ones.
enum { FIRST_SCALAR = VGPR_COUNT, REGISTER_COUNT = VGPR_COUNT + SGPR_COUNT };

typedef struct {
    uint16_t first;
    uint8_t count, halves;
    bool is_written;
} RegisterUse;

typedef enum { IN_ACTIVE_LANES, IN_FIRST_LANE, IN_NAMED_LANE, IN_INDEXED_REGISTER } VectorReach;

typedef struct {
    RegisterUse items[2 * MOST_OPERANDS]; // a result comes first
    unsigned count;
    VectorReach reach;
} RegisterUses;

// Of an instruction that has been bound.
RegisterUses register_uses(const Binding *binding);
// "v3", "a0", "s12" or "vcc_lo".
void register_add_name(Buffer *out, unsigned number);
