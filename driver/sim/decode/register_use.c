#include "sim/decode/register_use.h"

#include "base/text.h"
#include "sim/alu/valu.h"

static void add_use(RegisterUses *uses, const Operand *operand, unsigned halves, bool is_written) {
    bool is_scalar = operand->kind == OPERAND_SGPR;
    if ((!is_scalar && operand->kind != OPERAND_VGPR) || uses->count == COUNT_OF(uses->items) ||
        operand->index + operand->count > (is_scalar ? SGPR_COUNT : VGPR_COUNT))
        return;
    uses->items[uses->count++] = (RegisterUse){(uint16_t)(operand->index + (is_scalar ? FIRST_SCALAR : 0)),
                                               operand->count, (uint8_t)halves, is_written};
}

static unsigned halves_of_part(Part part) {
    bool is_high = part == PART_BYTE_2 || part == PART_BYTE_3 || part == PART_WORD_1;
    return part == PART_DWORD ? BOTH_HALVES : is_high ? HALF_HIGH : HALF_LOW;
}

static unsigned source_halves(const Instruction *instruction, ValuForm form, unsigned source) {
    const ValuRow *row = instruction->row;
    Part part = (Part)instruction->operands[VALU_A + source].part;
    bool is_short = type_bits(row->sources[source]) == 16;
    unsigned low = instruction->valu.select_low >> source & 1;
    unsigned high = instruction->valu.select_high >> source & 1;
    if (form == VALU_MIXED)
        return high ? (unsigned)HALF_LOW << low : BOTH_HALVES;
    if (form == VALU_PACKED)
        return is_short ? (unsigned)HALF_LOW << low | (unsigned)HALF_LOW << high : BOTH_HALVES;
    return part == PART_DWORD && is_short ? HALF_LOW : halves_of_part(part);
}

// False for an instruction that has no ValuRow.
static bool add_valu_uses(RegisterUses *uses, const Instruction *instruction, HostKind host) {
    ValuForm form = VALU_SINGLE;
    while (instruction->execute != valu_executor(form, host))
        if (form++ == VALU_MIXED)
            return false;
    const ValuRow *row = instruction->row;
    const Operand *operands = instruction->operands;
    add_use(uses, &operands[VALU_RESULT],
            instruction->valu.rest == REST_KEEP ? halves_of_part((Part)operands[VALU_RESULT].part)
                                                : BOTH_HALVES,
            true);
    for (unsigned i = 0; i < COUNT_OF(row->sources); i++)
        add_use(uses, &operands[VALU_A + i], source_halves(instruction, form, i), false);
    if (row->flags & READS_MASK)
        add_use(uses, &operands[VALU_MASK_IN], BOTH_HALVES, false);
    add_use(uses, &operands[VALU_MASK_OUT], BOTH_HALVES, true);
    return true;
}

static unsigned data_halves(const char *name, bool is_load) {
    if (strstr(name, "_d16_hi"))
        return HALF_HIGH;
    bool is_short = is_load ? strstr(name, "_d16") && !strstr(name, "_xy")
                            : text_ends_with(name, "_byte") || text_ends_with(name, "_short") ||
                                  text_ends_with(name, "_b8") || text_ends_with(name, "_b16");
    return is_short ? HALF_LOW : BOTH_HALVES;
}

// Each family of memory instructions has its result first.
static void add_memory_uses(RegisterUses *uses, const Instruction *instruction, const char *name) {
    unsigned data = instruction->instruction_class == CLASS_LDS ? 2 : 1;
    add_use(uses, &instruction->operands[0], data_halves(name, true), true);
    for (unsigned i = 1; i < MOST_OPERANDS; i++)
        if (i != data)
            add_use(uses, &instruction->operands[i], BOTH_HALVES, false);
        else if (!text_starts_with(name, "buffer_load")) // which repeats its result there
            add_use(uses, &instruction->operands[i], data_halves(name, false), false);
}

static void add_plain_uses(RegisterUses *uses, const Binding *binding) {
    static const char *const without_result[] = {"s_cmp", "s_bitcmp", "s_set", "s_wait"};
    const char *name = binding->syntax.name;
    bool has_result = true;
    for (size_t i = 0; i < COUNT_OF(without_result); i++)
        has_result = has_result && !text_starts_with(name, without_result[i]);
    for (unsigned i = 0; i < MOST_OPERANDS; i++)
        add_use(uses, &binding->instruction->operands[i], BOTH_HALVES, i == 0 && has_result);
    Operand vcc = binding_mask_register(binding, SGPR_VCC);
    if (text_starts_with(name, "s_cbranch_vcc"))
        add_use(uses, &vcc, BOTH_HALVES, false);
}

static VectorReach reach_of(const char *name) {
    if (text_equal(name, "v_readlane_b32") || text_equal(name, "v_writelane_b32"))
        return IN_NAMED_LANE;
    if (text_equal(name, "v_readfirstlane_b32"))
        return IN_FIRST_LANE;
    return text_starts_with(name, "v_movrel") ? IN_INDEXED_REGISTER : IN_ACTIVE_LANES;
}

RegisterUses register_uses(const Binding *binding) {
    const Instruction *instruction = binding->instruction;
    const char *name = binding->syntax.name;
    RegisterUses uses = {.reach = reach_of(name)};
    if (instruction->instruction_class == CLASS_LDS || instruction->instruction_class == CLASS_VECTOR_MEMORY)
        add_memory_uses(&uses, instruction, name);
    else if (text_starts_with(name, "v_dual_"))
        for (unsigned i = 0; i < instruction->part_count; i++)
            add_valu_uses(&uses, &instruction->parts[i], binding->machine->host);
    else if (!add_valu_uses(&uses, instruction, binding->machine->host))
        add_plain_uses(&uses, binding);
    return uses;
}

void register_add_name(Buffer *out, unsigned number) {
    if (number < FIRST_SCALAR)
        buffer_printf(out, "%c%u", number < FIRST_AGPR ? 'v' : 'a', number % FIRST_AGPR);
    else if ((number - FIRST_SCALAR) / 2 == SGPR_VCC / 2)
        buffer_add_text(out, number % 2 ? "vcc_hi" : "vcc_lo");
    else
        buffer_printf(out, "s%u", number - FIRST_SCALAR);
}
