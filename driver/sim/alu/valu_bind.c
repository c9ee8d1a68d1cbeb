// From a vector ALU instruction's text to its row, operands and modifiers.

#include "base/text.h"
#include "sim/alu/valu.h"
#include "sim/decode/bind.h"

#include <stdio.h>

// Mixed-precision opcodes are f32 ones with sources, and perhaps a result, in f16.
typedef struct {
    const char *name;
    const char *row;
    Part result;
} MixedRow;

static const MixedRow mixed_rows[] = {
    {"v_mad_mix_f32", "v_mad_f32", PART_DWORD},    {"v_fma_mix_f32", "v_fma_f32", PART_DWORD},
    {"v_mad_mixlo_f16", "v_mad_f32", PART_WORD_0}, {"v_fma_mixlo_f16", "v_fma_f32", PART_WORD_0},
    {"v_mad_mixhi_f16", "v_mad_f32", PART_WORD_1}, {"v_fma_mixhi_f16", "v_fma_f32", PART_WORD_1},
};

static const ValuRow *find_valu_row(const char *start, const char *middle, const char *end) {
    static const ValuTable *const tables[] = {&valu_integer_table, &valu_float_table, &valu_compare_table,
                                              &valu_convert_table, &valu_dot_table,   &valu_cdna4_table};
    char name[2 * LONGEST_NAME];
    snprintf(name, sizeof name, "%s%s%s", start, middle, end);
    const ValuRow *row = NULL;
    for (size_t i = 0; !row && i < COUNT_OF(tables); i++)
        row = find_row(tables[i]->rows, tables[i]->count, sizeof *row, name);
    return row;
}

// A packed opcode applies the row of the same name to each half, and v_cmpx is v_cmp that also sets EXEC.
static const ValuRow *choose_row(ValuForm *form, Binding *binding) {
    const char *name = binding->syntax.name;
    const MixedRow *mixed = FIND_ROW(mixed_rows, name);
    const char *packed = text_after(name, "v_pk_");
    const char *predicate = text_after(name, "v_cmpx_");
    *form = mixed ? VALU_MIXED : packed ? VALU_PACKED : VALU_SINGLE;
    binding->instruction->valu.writes_exec = predicate != NULL;
    const ValuRow *row = mixed       ? find_valu_row(mixed->row, "", "")
                         : packed    ? find_valu_row("v_", packed, "")
                         : predicate ? find_valu_row("v_cmp_", predicate, "")
                                     : find_valu_row(name, "", "");
    if (!row || !syntax_take(NULL, &binding->syntax, "clamp"))
        return row;
    binding->instruction->valu.clamp = type_is_float(row->result);
    if (!type_is_float(row->result) && !type_is_float(row->sources[0]))
        return find_valu_row(row->name, "_clamp", "");
    return row; // from a float to an integer or a mask, clamp only concerns exceptions
}

static unsigned source_count(const ValuRow *row) {
    unsigned count = 0;
    while (count < COUNT_OF(row->sources) && row->sources[count] != TYPE_NONE)
        count++;
    return count;
}

// From gfx10, v_cmpx names no result: EXEC is its only one.
static void name_exec_as_result(Binding *binding) {
    Syntax *syntax = &binding->syntax;
    if (!binding->instruction->valu.writes_exec || binding->machine->generation < 10 ||
        syntax->operand_count != 2)
        return;
    memmove(syntax->operands + 1, syntax->operands, syntax->operand_count++ * sizeof(Operand));
    syntax->operands[0] = binding_mask_register(binding, SGPR_EXEC);
    binding->instruction->valu.writes_exec = false;
}

static bool arrange_operands(Binding *binding, const ValuRow *row) {
    Operand *to = binding->instruction->operands;
    const Operand *from = binding->syntax.operands;
    unsigned written = source_count(row) - (row->flags & ACCUMULATES ? 1 : 0);
    unsigned before = row->flags & WRITES_MASK ? 2 : 1;
    unsigned given = binding->syntax.operand_count;
    if (given < before + written || given > before + written + (row->flags & READS_MASK ? 1 : 0))
        return false;
    to[VALU_RESULT] = from[0];
    if (row->flags & WRITES_MASK)
        to[VALU_MASK_OUT] = from[1];
    memcpy(&to[VALU_A], &from[before], written * sizeof *to);
    if (row->flags & ACCUMULATES)
        to[VALU_C] = from[0];
    to[VALU_MASK_IN] = given > before + written ? from[given - 1] : binding_mask_register(binding, SGPR_VCC);
    operand_settle(&to[VALU_MASK_IN], TYPE_U64);
    return (from[0].kind == OPERAND_VGPR) == (row->result != TYPE_BOOL);
}

static void take_parts(Binding *binding, const ValuRow *row) {
    Instruction *instruction = binding->instruction;
    Operand *result = &instruction->operands[VALU_RESULT];
    Syntax *syntax = &binding->syntax;
    // op_sel has a bit for each source, then one for the result.
    int64_t high_halves = syntax_take_or(syntax, "op_sel", 0);
    unsigned sources = source_count(row);
    for (unsigned i = 0; i < sources; i++)
        if (high_halves >> i & 1)
            instruction->operands[VALU_A + i].part = PART_WORD_1;
    unsigned generation = binding->machine->generation;
    bool keeps = row->result != TYPE_BOOL && type_bits(row->result) == 16 &&
                 generation >= (row->flags & KEEPS_HIGH ? 9 : 10);
    if (result->part == PART_DWORD)
        result->part = high_halves >> sources & 1 ? PART_WORD_1 : keeps ? PART_WORD_0 : PART_DWORD;
    if (row->flags & ACCUMULATES && result->part == PART_WORD_1)
        instruction->operands[VALU_C].part = PART_WORD_1;
    instruction->valu.rest = REST_KEEP;

    Operand *a = &instruction->operands[VALU_A];
    a[0].part = (uint8_t)syntax_take_or(syntax, "src0_sel", a[0].part);
    a[1].part = (uint8_t)syntax_take_or(syntax, "src1_sel", a[1].part);
    result->part = (uint8_t)syntax_take_or(syntax, "dst_sel", result->part);
    instruction->valu.rest = (uint8_t)syntax_take_or(syntax, "dst_unused", REST_KEEP);
}

static void take_single_modifiers(Binding *binding, const ValuRow *row) {
    take_parts(binding, row);
    int64_t factor;
    if (syntax_take(&factor, &binding->syntax, "mul"))
        binding->instruction->valu.scale = (float)factor;
    if (syntax_take(&factor, &binding->syntax, "div"))
        binding->instruction->valu.scale = 0.5F;
    binding->instruction->valu.truth_table = (uint8_t)syntax_take_or(&binding->syntax, "bitop3", 0);
    binding->instruction->valu.shuffle = binding_take_shuffle(binding);
}

static void take_packed_modifiers(Binding *binding, ValuForm form) {
    Instruction *instruction = binding->instruction;
    instruction->valu.select_low = (uint8_t)syntax_take_or(&binding->syntax, "op_sel", 0);
    instruction->valu.select_high =
        (uint8_t)syntax_take_or(&binding->syntax, "op_sel_hi", form == VALU_PACKED ? 7 : 0);
    if (form == VALU_MIXED) {
        const MixedRow *mixed = FIND_ROW(mixed_rows, binding->syntax.name);
        instruction->operands[VALU_RESULT].part = (uint8_t)mixed->result;
        instruction->valu.rest = REST_KEEP;
        return;
    }
    instruction->valu.negate_low = (uint8_t)syntax_take_or(&binding->syntax, "neg_lo", 0);
    instruction->valu.negate_high = (uint8_t)syntax_take_or(&binding->syntax, "neg_hi", 0);
}

bool valu_bind(Binding *binding) {
    Instruction *instruction = binding->instruction;
    ValuForm form;
    const ValuRow *row = choose_row(&form, binding);
    name_exec_as_result(binding);
    if (!row || !arrange_operands(binding, row))
        return false;
    if (form == VALU_SINGLE)
        take_single_modifiers(binding, row);
    else
        take_packed_modifiers(binding, form);
    for (unsigned i = 0; i < source_count(row); i++) {
        bool is_half = form == VALU_MIXED && instruction->valu.select_high >> i & 1;
        operand_settle(&instruction->operands[VALU_A + i], is_half ? TYPE_F16 : row->sources[i]);
    }
    instruction->row = row;
    instruction->valu.meaning = row->meaning[binding->machine->host];
    instruction->execute = valu_executor(form, binding->machine->host);
    instruction->instruction_class = CLASS_VECTOR_ALU;
    return true;
}
