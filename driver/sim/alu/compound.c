// Instructions that are made of vector ALU ones: dual issue, and floats in scalar registers.

#include "base/text.h"
#include "sim/alu/valu.h"
#include "sim/decode/bind.h"
#include "sim/decode/names.h"

#include <stdio.h>

// Past the registers that code can name.
enum { SPARE_VGPR = VGPR_COUNT, SPARE_SGPR = SGPR_COUNT };

// Binds `part`, one of the instruction's own, as the vector opcode "v_" + `stem`.
static bool bind_part(Instruction *part, const Binding *whole, const Syntax *syntax, const char *stem) {
    *part = *whole->instruction;
    Binding binding = *whole;
    binding.instruction = part;
    binding.syntax = *syntax;
    snprintf(binding.syntax.name, sizeof binding.syntax.name, "v_%.*s", LONGEST_NAME - 3, stem);
    name_resolve(binding.syntax.name, whole->machine->generation);
    return (dot_bind(&binding) || valu_bind(&binding)) && syntax_is_understood(&binding.syntax);
}

// Both halves read their sources before either writes.
static void execute_dual(Wave *wave, const Instruction *instruction) {
    const Instruction *halves = instruction->parts;
    Lanes *first_result = &wave->v[halves[0].operands[VALU_RESULT].index];
    Lanes before = *first_result;
    halves[0].execute(wave, &halves[0]);
    Lanes after = *first_result;
    *first_result = before;
    halves[1].execute(wave, &halves[1]);
    *first_result = after;
}

static bool bind_half(Instruction *half, const Binding *whole, const char *text) {
    Syntax syntax;
    const char *stem = syntax_parse(&syntax, text) ? text_after(syntax.name, "v_dual_") : NULL;
    return stem && bind_part(half, whole, &syntax, stem);
}

bool dual_issue_bind(Binding *binding, const char *text) {
    static const char joint[] = " :: ";
    const char *middle = strstr(text, joint);
    Instruction *halves = middle ? arena_alloc(binding->arena, 2, sizeof *halves) : NULL;
    if (!halves ||
        !bind_half(&halves[0], binding, arena_text_n(binding->arena, text, (size_t)(middle - text))) ||
        !bind_half(&halves[1], binding, middle + strlen(joint)))
        return false;
    binding->instruction->parts = halves;
    binding->instruction->part_count = 2;
    binding->instruction->execute = execute_dual;
    binding->instruction->instruction_class = CLASS_VECTOR_ALU;
    return true;
}

// The vector opcode runs in lane 0 of a spare register.
static void execute_in_one_lane(Wave *wave, const Instruction *instruction) {
    const Instruction *part = instruction->parts;
    uint32_t exec[] = {wave->s[SGPR_EXEC], wave->s[SGPR_EXEC + 1]};
    wave_set_pair(wave, SGPR_EXEC, 1);
    wave->v[SPARE_VGPR].lane[0] = 0;
    part->execute(wave, part);
    memcpy(&wave->s[SGPR_EXEC], exec, sizeof exec);
    if (part->operands[VALU_RESULT].kind == OPERAND_SGPR)
        wave->scc = wave->s[SPARE_SGPR] & 1;
    else
        scalar_write(wave, &instruction->operands[0], wave->v[SPARE_VGPR].lane[0]);
}

// Gives the operands the form that the vector opcode expects, and returns its name without "v_".
static const char *as_vector_form(Syntax *syntax, const char *stem) {
    Operand *operands = syntax->operands;
    if (text_starts_with(stem, "cmp_")) {
        memmove(operands + 1, operands, syntax->operand_count++ * sizeof *operands);
        operands[0] = (Operand){.kind = OPERAND_SGPR, .index = SPARE_SGPR, .count = 1};
        return stem;
    }
    Operand result = operands[0];
    operands[0] = (Operand){.kind = OPERAND_VGPR, .index = SPARE_VGPR, .count = 1};
    if (text_starts_with(stem, "fmac_")) {
        operands[syntax->operand_count++] = result;
        return text_ends_with(stem, "16") ? "fma_f16" : "fma_f32";
    }
    if (!text_equal(stem, "cvt_hi_f32_f16"))
        return stem;
    operands[1].part = PART_WORD_1;
    return "cvt_f32_f16";
}

bool scalar_float_bind(Binding *binding) {
    const char *name = binding->syntax.name;
    bool is_vector_unit = text_starts_with(name, "v_s_");
    if ((!is_vector_unit && !text_starts_with(name, "s_")) ||
        (!strstr(name, "_f32") && !strstr(name, "_f16")) || binding->syntax.operand_count == MOST_OPERANDS)
        return false;
    Syntax syntax = binding->syntax;
    const char *stem = as_vector_form(&syntax, strstr(name, "s_") + strlen("s_"));
    Instruction *part = arena_alloc(binding->arena, 1, sizeof *part);
    if (!part || !bind_part(part, binding, &syntax, stem))
        return false;
    binding_take_operands(binding);
    binding->syntax.modifier_count = 0; // the part has taken them
    binding->instruction->parts = part;
    binding->instruction->part_count = 1;
    binding->instruction->execute = execute_in_one_lane;
    binding->instruction->instruction_class = is_vector_unit ? CLASS_VECTOR_ALU : CLASS_SCALAR_ALU;
    return true;
}
