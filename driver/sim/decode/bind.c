#include "sim/decode/bind.h"

#include "base/text.h"
#include "sim/decode/names.h"
#include "sim/wave.h"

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
    static const char *const names[] = {"glc", "slc", "dlc", "scc", "sc0", "sc1", "nt", "th", "scope"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        syntax_take(NULL, &binding->syntax, names[i]);
}

static void execute_unknown(Wave *wave, const Instruction *instruction) {
    wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION, "the simulator does not know this instruction");
}

void instruction_bind(Instruction *instruction, const Machine *machine, unsigned lanes, Arena *arena) {
    static const struct {
        const char *prefix;
        bool (*bind)(Binding *);
    } families[] = {{"s_", salu_bind},          {"v_dot", dot_bind},
                    {"v_", valu_bind},          {"v_", matrix_bind},
                    {"s_", scalar_memory_bind}, {"", cross_lane_bind},
                    {"ds_", lds_bind},          {"", vector_memory_bind},
                    {"", scalar_float_bind},    {"v_cvt_", narrow_convert_bind},
                    {"", lds_load_bind},        {"ds_", transposed_read_bind}};
    Binding binding = {.instruction = instruction, .machine = machine, .lanes = lanes, .arena = arena};
    bool parsed = syntax_parse(&binding.syntax, instruction->text);
    name_resolve(binding.syntax.name, machine->generation);
    // Control instructions have operands of their own kinds, which they do not need parsed.
    if (control_bind(&binding) || dual_issue_bind(&binding, instruction->text) || image_bind(&binding))
        return;
    for (size_t i = 0; parsed && i < COUNT_OF(families); i++)
        if (text_starts_with(binding.syntax.name, families[i].prefix) && families[i].bind(&binding) &&
            syntax_is_understood(&binding.syntax))
            return;
    instruction->execute = execute_unknown;
    instruction->instruction_class = CLASS_OTHER;
}
