#include "isa/register_use.h"

static void add_use(RegisterUses *uses, unsigned first, unsigned count, unsigned halves, bool is_written) {
    if (uses->count < MOST_USES)
        uses->items[uses->count++] =
            (RegisterUse){(uint16_t)first, (uint8_t)count, (uint8_t)halves, is_written, SLOT_COUNT};
}

static void add_operand(RegisterUses *uses, const Operand *operand, unsigned lanes) {
    unsigned first = operand->index + (operand->kind == OPERAND_SGPR ? (unsigned)FIRST_SCALAR : 0);
    if (operand->kind == OPERAND_SCC) {
        add_use(uses, REGISTER_SCC, 1, BOTH_HALVES, false);
    } else if (operand->kind == OPERAND_VCC_IS_ZERO || operand->kind == OPERAND_EXEC_IS_ZERO) {
        add_use(uses, FIRST_SCALAR + (operand->kind == OPERAND_VCC_IS_ZERO ? SGPR_VCC : SGPR_EXEC),
                lanes / 32, BOTH_HALVES, false);
    } else if (operand->kind == OPERAND_SGPR || operand->kind == OPERAND_VGPR) {
        if (operand->is_written)
            add_use(uses, first, operand->count, operand->halves, true);
        if (operand->is_read)
            add_use(uses, first, operand->count, operand->halves, false);
    }
}

static void add_operands(RegisterUses *uses, const Operation *operation, unsigned lanes) {
    for (Slot slot = SLOT_RESULT; slot < SLOT_COUNT; slot++) {
        unsigned first = uses->count;
        add_operand(uses, &operation->operands[slot], lanes);
        for (unsigned i = first; i < uses->count; i++)
            uses->items[i].slot = (uint8_t)slot;
    }
}

// A scalar opcode may use all of EXEC in wave32 too.
static unsigned exec_words(const Operation *operation, unsigned lanes) {
    Family family = operation->opcode->family;
    return family == FAMILY_SALU ? type_bits(operation->opcode->types[SLOT_A]) / 32
           : family == FAMILY_CONTROL && operation->flags & WRITES_EXEC ? 2
                                                                        : lanes / 32;
}

RegisterUses register_uses(const Operation *operation, unsigned lanes) {
    RegisterUses uses = {0};
    add_operands(&uses, operation, lanes);
    for (unsigned i = 0; operation->opcode->family == FAMILY_DUAL && i < 2; i++)
        add_operands(&uses, &operation->halves[i], lanes);
    for (unsigned i = 0;
         operation->opcode->family == FAMILY_TEXEL && i < operation->memory.texel->listed_words; i++)
        add_use(&uses, operation->memory.texel->address[i], 1, BOTH_HALVES, false);

    InstructionClass kind = operation->opcode->instruction_class;
    bool is_vector = kind == CLASS_VECTOR_ALU || kind == CLASS_VECTOR_MEMORY || kind == CLASS_LDS;
    uint64_t flags = operation->flags | (is_vector ? READS_EXEC : 0);
    const struct {
        uint64_t read, written;
        unsigned first, count;
    } unnamed[] = {{READS_EXEC, WRITES_EXEC, FIRST_SCALAR + SGPR_EXEC, exec_words(operation, lanes)},
                   {READS_VCC, 0, FIRST_SCALAR + SGPR_VCC, lanes / 32},
                   {READS_M0, WRITES_M0, FIRST_SCALAR + SGPR_M0, 1},
                   {READS_SCC, WRITES_SCC, REGISTER_SCC, 1}};
    for (size_t i = 0; i < COUNT_OF(unnamed); i++) {
        if (flags & unnamed[i].read)
            add_use(&uses, unnamed[i].first, unnamed[i].count, BOTH_HALVES, false);
        if (flags & unnamed[i].written)
            add_use(&uses, unnamed[i].first, unnamed[i].count, BOTH_HALVES, true);
    }
    return uses;
}

void register_add_name(Buffer *out, unsigned number) {
    if (number < FIRST_SCALAR)
        buffer_printf(out, "%c%u", number < FIRST_AGPR ? 'v' : 'a', number % FIRST_AGPR);
    else if ((number - FIRST_SCALAR) / 2 == SGPR_VCC / 2)
        buffer_add_text(out, number % 2 ? "vcc_hi" : "vcc_lo");
    else if ((number - FIRST_SCALAR) / 2 == SGPR_EXEC / 2)
        buffer_add_text(out, number % 2 ? "exec_hi" : "exec_lo");
    else if (number == FIRST_SCALAR + SGPR_M0)
        buffer_add_text(out, "m0");
    else
        buffer_printf(out, "s%u", number - FIRST_SCALAR);
}
