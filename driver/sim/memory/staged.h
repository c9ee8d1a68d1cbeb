// Memory instructions whose data takes another way than between a lane's registers and its own address. Each
// is made of plain accesses, which `perform` makes at the instruction's addresses plus `offset`.
#pragma once

#include "sim/memory/access.h"

typedef bool Perform(Access *access, uint64_t lanes, int32_t offset);

// Runs the instruction with whichever of these ways its flags ask for.
void staged_execute(Wave *wave, const Instruction *instruction, Perform *perform);

static inline bool is_staged(const Operation *operation) {
    return operation->flags & (LDS_DATA | BLOCK) || operation->opcode->access.transposed_bits;
}
