#include "lint/code/effects.h"

#include "isa/wave64.h"

#include <string.h>

static RegisterFile file_of(unsigned number) {
    if (number < FIRST_SCALAR)
        return number < FIRST_AGPR ? IN_VGPR : IN_AGPR;
    unsigned scalar = number - FIRST_SCALAR;
    return scalar / 2 == SGPR_VCC / 2    ? IN_VCC
           : scalar / 2 == SGPR_EXEC / 2 ? IN_EXEC
           : scalar == SGPR_M0           ? IN_M0
                                         : IN_SGPR;
}

// A sparse product keeps its sums in the result, and its indices where C would be.
static UseRole matrix_role(const Operation *operation, Slot slot) {
    return slot == SLOT_A ? AS_A : slot == (operation->flags & SPARSE ? SLOT_RESULT : SLOT_C) ? AS_C : AS_B;
}

static UseRole role_of(const Operation *operation, const RegisterUse *use) {
    static const UseRole by_slot[SLOT_COUNT] = {AS_OTHER, AS_A, AS_B, AS_C, AS_OTHER, AS_OTHER};
    if (use->is_written)
        return AS_RESULT;
    if (use->slot == SLOT_COUNT) // the vector registers are those of an image's address
        return use->first < FIRST_SCALAR ? AS_C : AS_UNNAMED;
    OperandKind kind = operation->operands[use->slot].kind;
    if (kind == OPERAND_VCC_IS_ZERO || kind == OPERAND_EXEC_IS_ZERO)
        return AS_ZERO_TEST;
    return operation->opcode->family == FAMILY_MATRIX ? matrix_role(operation, use->slot)
                                                      : by_slot[use->slot];
}

static bool list_uses(Effects *effects, Arena *arena) {
    const Operation *operation = &effects->operation;
    RegisterUses all = register_uses(operation, effects->lanes);
    Use *uses = arena_alloc(arena, all.count + 1, sizeof *uses), *next = uses;
    if (!uses)
        return false;
    for (const RegisterUse *use = all.items; use < all.items + all.count; use++) {
        // M0 decides which registers of a block are used.
        if (use->first != REGISTER_SCC && use->count > 0 && !(operation->flags & BLOCK && use->count > 2))
            *next++ = (Use){use->first, use->count, use->halves, (uint8_t)role_of(operation, use),
                            (uint8_t)file_of(use->first)};
    }
    if (effects->traits & (SETS_HWREG | SETS_VSKIP | SETS_PRIORITY | GETS_HWREG))
        *next++ = (Use){(uint16_t)(FIRST_HWREG + hardware_register_of(operation)), 1, BOTH_HALVES,
                        effects->traits & GETS_HWREG ? AS_A : AS_RESULT, IN_HWREG};
    else if (operation->opcode->id == OP_s_ttracedata)
        *next++ = (Use){FIRST_SCALAR + SGPR_M0, 1, BOTH_HALVES, AS_UNNAMED, IN_M0};
    effects->uses = uses;
    effects->use_count = (uint8_t)(next - uses);
    for (const Use *use = uses; use < next; use++)
        effects->touched |= use_bits(use);
    return true;
}

static bool decode(Effects *effects, EffectsTable *table, const Chip *chip, const char *text) {
    Operation *operation = &effects->operation;
    if (text && effects->lanes == LANES && chip->machine.has_wave32) {
        buffer_truncate(&table->text, 0);
        wave64_add_instruction(&table->text, text, chip->machine.generation);
        text = buffer_text(&table->text);
    }
    effects->text = text ? arena_text(&table->arena, text) : "(no instruction)";
    operation->opcode = opcode_at(OP_unknown);
    if (text)
        operation_decode(operation, text, effects->encoding,
                         &(DecodeSetting){&chip->machine, effects->lanes, &table->arena});
    effects->traits = traits_of(operation, chip);
    effects->passes = (uint8_t)(effects->traits & IS_MFMA ? matrix_passes(operation, chip) : 0);
    effects->wait_states = (uint8_t)(1 + (operation->opcode->id == OP_s_nop ? operation->word & 15 : 0));
    effects->counting = counting_of(operation, chip->machine.generation);
    return list_uses(effects, &table->arena) && !table->arena.failed && !table->text.failed;
}

static const Effects **place_of(const EffectsTable *table, unsigned lanes, Bytes encoding) {
    uint64_t hash = lanes;
    for (size_t at = 0; at + 4 <= encoding.size; at += 4)
        hash = (hash ^ hash >> 32 ^ load_u32(encoding.data + at)) * 0x9e3779b97f4a7c15;
    for (size_t index = hash >> 32;; index++) {
        const Effects **place = &table->places[index & (table->capacity - 1)];
        if (!*place || ((*place)->lanes == lanes && bytes_equal((*place)->encoding, encoding)))
            return place;
    }
}

static bool make_room(EffectsTable *table) {
    enum { FIRST_CAPACITY = 256 };
    if (2 * table->count < table->capacity)
        return true;
    EffectsTable larger = {.capacity = table->capacity ? 4 * table->capacity : FIRST_CAPACITY};
    larger.places = (const Effects **)calloc(larger.capacity, sizeof(void *));
    if (!larger.places)
        return false;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->places[i])
            *place_of(&larger, table->places[i]->lanes, table->places[i]->encoding) = table->places[i];
    free((void *)table->places);
    table->places = larger.places;
    table->capacity = larger.capacity;
    return true;
}

const Effects *effects_of(EffectsTable *table, const Chip *chip, unsigned lanes, Bytes encoding,
                          const char *text) {
    if (!make_room(table))
        return NULL;
    const Effects **place = place_of(table, lanes, encoding);
    if (*place)
        return *place;
    Effects *effects = arena_alloc(&table->arena, 1, sizeof *effects);
    if (!effects)
        return NULL;
    effects->encoding = encoding;
    effects->lanes = (uint8_t)lanes;
    if (!decode(effects, table, chip, text))
        return NULL;
    table->count++;
    return *place = effects;
}

void effects_table_free(EffectsTable *table) {
    arena_free(&table->arena);
    buffer_free(&table->text);
    free((void *)table->places);
    *table = (EffectsTable){0};
}

const char *register_name(Arena *arena, unsigned number) {
    if (number >= FIRST_HWREG)
        return "the hardware register";
    Buffer name = {0};
    register_add_name(&name, number);
    const char *kept = arena_text(arena, buffer_text(&name));
    arena->failed |= name.failed;
    buffer_free(&name);
    return kept;
}
