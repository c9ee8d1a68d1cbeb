// Each generation renames some opcodes. A meaning has one row, under its gfx9 name where it has one.
#pragma once

#include "isa/opcode.h"

// The row OP_unknown when there is no other.
const Opcode *name_resolve(const char *mnemonic, unsigned generation);

// For a mnemonic with no row: what about it is not modelled, or NULL.
const char *name_refused_part(const char *mnemonic);
