// What the rules ask about an instruction, worked out once for each encoding that occurs.
#pragma once

#include "isa/counters.h"
#include "isa/decoded.h"
#include "isa/register_use.h"
#include "lint/code/traits.h"

// How an instruction uses a register.
typedef enum {
    AS_RESULT = 1 << 0,
    AS_A = 1 << 1, // also the data of a store
    AS_B = 1 << 2, // also the indices and scales of a matrix instruction
    AS_C = 1 << 3,
    AS_OTHER = 1 << 4,     // a mask, a carry, a scalar address, or the old value of a result
    AS_UNNAMED = 1 << 5,   // read without an operand
    AS_ZERO_TEST = 1 << 6, // through vccz or execz

    AS_SOURCE = AS_A | AS_B | AS_C,
    AS_OPERAND = AS_SOURCE | AS_OTHER,
} UseRole;

typedef enum {
    IN_VGPR = 1 << 0,
    IN_AGPR = 1 << 1,
    IN_SGPR = 1 << 2,
    IN_VCC = 1 << 3,
    IN_EXEC = 1 << 4,
    IN_M0 = 1 << 5,
    IN_HWREG = 1 << 6,

    IN_VECTOR = IN_VGPR | IN_AGPR,
    IN_SCALAR = IN_SGPR | IN_VCC | IN_M0,
} RegisterFile;

// The hardware registers follow those of register_use.h.
enum { FIRST_HWREG = REGISTER_COUNT };

typedef struct {
    uint16_t first;
    uint8_t count, halves;
    uint8_t role; // one UseRole
    uint8_t file; // one RegisterFile
} Use;

typedef struct {
    uint64_t touched; // a bit for each register that it uses, by its number modulo 64
    Traits traits;
    uint8_t wait_states; // that it gives to those around it
    uint8_t passes;      // of an MFMA, or 0
    uint8_t lanes;
    uint8_t use_count;
    const Use *uses; // a result comes first
    Counting counting;
    Bytes encoding;
    const char *text;
    Operation operation;
} Effects;

// Starts zeroed.
typedef struct {
    Arena arena;
    const Effects **places; // a hash table
    size_t count, capacity;
    Buffer text;
} EffectsTable;

// NULL when memory ran out. `encoding` is borrowed, and the result lasts as long as the table.
const Effects *effects_of(EffectsTable *table, const Chip *chip, unsigned lanes, Bytes encoding,
                          const char *text);
void effects_table_free(EffectsTable *table);

static inline bool effects_are_known(const Effects *effects) {
    return effects->operation.opcode->id != OP_unknown;
}

// The register that it writes first, or NULL.
static inline const Use *effects_result(const Effects *effects) {
    return effects->use_count > 0 && effects->uses[0].role == AS_RESULT ? effects->uses : NULL;
}

static inline bool uses_overlap(const Use *a, const Use *b) {
    return a->first < b->first + b->count && b->first < a->first + a->count;
}

static inline uint64_t use_bits(const Use *use) {
    uint64_t run = (1ULL << use->count) - 1;
    return run << use->first % 64 | run >> 1 >> (63 - use->first % 64);
}

static inline bool effects_may_write(const Effects *effects, const Use *registers) {
    for (const Use *use = effects->uses; use < effects->uses + effects->use_count; use++)
        if (use->role == AS_RESULT && uses_overlap(use, registers))
            return true;
    return effects->operation.flags & INDEXES || !effects_are_known(effects);
}

// "v3", or "the hardware register".
const char *register_name(Arena *arena, unsigned number);
