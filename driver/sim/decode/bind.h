// Giving an instruction its executor.
#pragma once

#include "base/arena.h"
#include "sim/decode/syntax.h"

typedef struct {
    Instruction *instruction; // with its address, size, word and text
    Syntax syntax;
    const Machine *machine;
    unsigned lanes;
    Arena *arena; // lasts as long as the instruction
} Binding;

// An instruction that no family knows gets an executor that fails, so it matters only if it is reached.
void instruction_bind(Instruction *instruction, const Machine *machine, unsigned lanes, Arena *arena);

// Each family returns false for an instruction that is not its own, or has a form that it does not know.
bool control_bind(Binding *binding);
bool salu_bind(Binding *binding);
bool valu_bind(Binding *binding);
bool dot_bind(Binding *binding);
bool matrix_bind(Binding *binding);
bool cross_lane_bind(Binding *binding);
bool scalar_memory_bind(Binding *binding);
bool vector_memory_bind(Binding *binding);
bool image_bind(Binding *binding);
bool lds_bind(Binding *binding);
bool lds_load_bind(Binding *binding);
bool transposed_read_bind(Binding *binding);
bool narrow_convert_bind(Binding *binding);
bool scalar_float_bind(Binding *binding);
bool dual_issue_bind(Binding *binding, const char *text);

// Looks `name` up in a table whose rows begin with their name. NULL when it is not there.
const void *find_row(const void *table, size_t count, size_t row_size, const char *name);
#define FIND_ROW(table, name) find_row(table, COUNT_OF(table), sizeof((table)[0]), name)

// VCC or EXEC, as wide as the wave.
static inline Operand binding_mask_register(const Binding *binding, uint16_t index) {
    return (Operand){.kind = OPERAND_SGPR, .index = index, .count = binding->lanes == LANES ? 2 : 1};
}

// Takes the operands in the order of the text, with constants as 32-bit values.
void binding_take_operands(Binding *binding);
// The simulator has no caches, so the modifiers that steer them change nothing.
void binding_take_cache_modifiers(Binding *binding);
// The DPP modifiers as a LaneShuffle, or NULL when there are none.
const LaneShuffle *binding_take_shuffle(Binding *binding);
