// Which registers an instruction reads and writes, down to their halves.
#pragma once

#include "base/buffer.h"
#include "isa/operation.h"

// One numbering for all registers: the scalar ones follow the vector ones.
enum { FIRST_SCALAR = VGPR_COUNT, REGISTER_SCC = FIRST_SCALAR + SGPR_COUNT, REGISTER_COUNT };

// A register that is read and written has a use for each.
typedef struct {
    uint16_t first;
    uint8_t count, halves;
    bool is_written;
    uint8_t slot; // Slot, or SLOT_COUNT for a register that no operand names
} RegisterUse;

enum { MOST_USES = 24 };

typedef struct {
    RegisterUse items[MOST_USES]; // a result comes first
    unsigned count;
} RegisterUses;

// Those that it names, and those that its flags do. With INDEXES it reaches others too.
RegisterUses register_uses(const Operation *operation, unsigned lanes);

// "v3", "a0", "s12", "m0" or "vcc_lo".
void register_add_name(Buffer *out, unsigned number);
