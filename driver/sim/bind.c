#include "sim/bind.h"

#include "base/text.h"
#include "sim/wave.h"

#include <stdio.h>

enum { EVERY_GENERATION = 0 };

// Other names for opcodes that have a row. gfx8's plain integer additions are gfx9's carrying ones.
static const struct {
    const char *name;
    const char *row;
    unsigned generation;
} aliases[] = {
    {"v_add_u32", "v_add_co_u32", 8},
    {"v_sub_u32", "v_sub_co_u32", 8},
    {"v_subrev_u32", "v_subrev_co_u32", 8},
    {"v_addc_u32", "v_addc_co_u32", 8},
    {"v_subb_u32", "v_subb_co_u32", 8},
    {"v_subbrev_u32", "v_subbrev_co_u32", 8},
    {"v_accvgpr_read_b32", "v_mov_b32", EVERY_GENERATION},
    {"v_accvgpr_write_b32", "v_mov_b32", EVERY_GENERATION},
    {"v_accvgpr_mov_b32", "v_mov_b32", EVERY_GENERATION},
    {"v_mul_lo_i32", "v_mul_lo_u32", EVERY_GENERATION},
    {"v_madak_f32", "v_mad_f32", EVERY_GENERATION},
    {"v_madmk_f32", "v_mad_f32", EVERY_GENERATION},
    {"v_fmaak_f32", "v_fma_f32", EVERY_GENERATION},
    {"v_fmamk_f32", "v_fma_f32", EVERY_GENERATION},
    {"v_madak_f16", "v_mad_legacy_f16", EVERY_GENERATION},
    {"v_madmk_f16", "v_mad_legacy_f16", EVERY_GENERATION},
    {"v_rcp_iflag_f32", "v_rcp_f32", EVERY_GENERATION},
    {"v_exp_legacy_f32", "v_exp_f32", EVERY_GENERATION},
    {"v_log_legacy_f32", "v_log_f32", EVERY_GENERATION},
};

const void *find_row(const void *table, size_t count, size_t row_size, const char *name) {
    for (const char *row = table; count-- > 0; row += row_size)
        if (text_equal(*(const char *const *)(const void *)row, name))
            return row;
    return NULL;
}

void binding_take_operands(Binding *binding) {
    for (unsigned i = 0; i < binding->syntax.operand_count; i++) {
        operand_settle(&binding->syntax.operands[i], TYPE_U32);
        binding->instruction->operands[i] = binding->syntax.operands[i];
    }
}

void binding_take_cache_modifiers(Binding *binding) {
    static const char *const names[] = {"glc", "slc", "dlc", "scc", "sc0", "sc1", "nt"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        syntax_take(NULL, &binding->syntax, names[i]);
}

static void execute_unknown(Wave *wave, const Instruction *instruction) {
    if (text_starts_with(instruction->text, "image_"))
        wave_fail(wave, instruction, SIM_IMAGE_INSTRUCTION, "images are not simulated");
    else
        wave_fail(wave, instruction, SIM_UNKNOWN_INSTRUCTION, "the simulator does not know this instruction");
}

static void resolve_alias(Syntax *syntax, const Machine *machine) {
    for (size_t i = 0; i < COUNT_OF(aliases); i++)
        if ((aliases[i].generation == EVERY_GENERATION || aliases[i].generation == machine->generation) &&
            text_equal(aliases[i].name, syntax->name))
            snprintf(syntax->name, sizeof syntax->name, "%s", aliases[i].row);
}

void instruction_bind(Instruction *instruction, const Machine *machine, Arena *arena) {
    static const struct {
        const char *prefix;
        bool (*bind)(Binding *);
    } families[] = {{"s_", salu_bind},     {"v_", valu_bind}, {"s_", scalar_memory_bind},
                    {"", cross_lane_bind}, {"ds_", lds_bind}, {"", vector_memory_bind}};
    Binding binding = {.instruction = instruction, .machine = machine, .arena = arena};
    bool parsed = syntax_parse(&binding.syntax, instruction->text);
    resolve_alias(&binding.syntax, machine);
    // Control instructions have operands of their own kinds, which they do not need parsed.
    if (control_bind(&binding))
        return;
    for (size_t i = 0; parsed && i < COUNT_OF(families); i++)
        if (text_starts_with(binding.syntax.name, families[i].prefix) && families[i].bind(&binding) &&
            syntax_is_understood(&binding.syntax))
            return;
    instruction->execute = execute_unknown;
    instruction->instruction_class = CLASS_OTHER;
}
