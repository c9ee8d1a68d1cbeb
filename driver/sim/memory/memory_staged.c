// Memory instructions that are made of plainer ones: loads straight into LDS, and LDS reads that transpose.

#include "base/text.h"
#include "sim/decode/bind.h"
#include "sim/memory/access.h"

#include <stdio.h>

// Past the registers that code can name.
enum { STAGED_ADDRESS = VGPR_COUNT, STAGED_DATA };

// The row of an instruction here. It starts like that of any other access.
typedef struct {
    AccessRow access;
    Instruction load, store;
    unsigned element_bits; // of a transposing read
} Stages;

static void load_into_lds(Wave *wave, const Instruction *instruction) {
    const Stages *stages = instruction->row;
    stages->load.execute(wave, &stages->load);
    if (wave->state == WAVE_FAILED)
        return;
    FOR_LANES(lane)
        wave->v[STAGED_ADDRESS].lane[lane] =
            (wave->s[SGPR_M0] & 0x3fffc) + lane * (stages->access.size > 4 ? 16 : 4);
    stages->store.execute(wave, &stages->store);
}

// Each 16 lanes read a matrix of 16 columns row by row, and each of them is left with one column.
static void read_transposed(Wave *wave, const Instruction *instruction) {
    const Stages *stages = instruction->row;
    if (wave_exec(wave) != wave->all_lanes) {
        wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION,
                  "a transposing read needs every lane active");
        return;
    }
    stages->load.execute(wave, &stages->load);
    Lanes *result = &wave->v[instruction->operands[0].index];
    const Lanes rows[] = {result[0], result[1]};
    unsigned bits = stages->element_bits;
    FOR_LANES(lane) {
        uint64_t column = 0;
        for (unsigned row = 0; row < 64 / bits; row++) {
            unsigned at = (row * 16 + lane % 16) * bits;
            uint32_t word = rows[at / 32 % 2].lane[lane / 16 * 16 + at / 64];
            column |= (uint64_t)(word >> at % 32 & ((1U << bits) - 1)) << row * bits;
        }
        result[0].lane[lane] = (uint32_t)column;
        result[1].lane[lane] = (uint32_t)(column >> 32);
    }
}

static bool bind_stage(Instruction *stage, const Binding *whole, const Syntax *syntax,
                       bool (*bind)(Binding *)) {
    *stage = *whole->instruction;
    Binding binding = *whole;
    binding.instruction = stage;
    binding.syntax = *syntax;
    return bind(&binding) && syntax_is_understood(&binding.syntax);
}

// The whole has the operands and the class of its load.
static void adopt_stages(Binding *binding, Stages *stages, Execute *execute) {
    stages->access = *(const AccessRow *)stages->load.row;
    *binding->instruction = stages->load;
    binding->instruction->row = stages;
    binding->instruction->execute = execute;
    binding->syntax.modifier_count = 0; // the load has taken them
}

// Bytes and shorts are widened to a word. The instruction's offset counts for LDS too.
static bool bind_lds_store(Stages *stages, const Binding *binding) {
    unsigned words = (((const AccessRow *)stages->load.row)->size + 3) / 4;
    Syntax store = {.operands = {{.kind = OPERAND_VGPR, .index = STAGED_ADDRESS, .count = 1},
                                 {.kind = OPERAND_VGPR, .index = STAGED_DATA, .count = (uint8_t)words}},
                    .operand_count = 2,
                    .modifiers = {{"offset", stages->load.memory.offsets[0], false}},
                    .modifier_count = 1};
    snprintf(store.name, sizeof store.name, "ds_write_b%u", 32 * words);
    return bind_stage(&stages->store, binding, &store, lds_bind);
}

bool lds_load_bind(Binding *binding) {
    Syntax load = binding->syntax;
    char *in_name = strstr(load.name, "_lds_");
    if ((!in_name && !syntax_take(NULL, &load, "lds")) || !strstr(load.name, "_load_") ||
        load.operand_count == MOST_OPERANDS)
        return false;
    if (in_name)
        memmove(in_name, in_name + strlen("_lds"), strlen(in_name + strlen("_lds")) + 1);
    memmove(load.operands + 1, load.operands, load.operand_count++ * sizeof(Operand));
    load.operands[0] = (Operand){.kind = OPERAND_VGPR, .index = STAGED_DATA, .count = 1};
    Stages *stages = arena_alloc(binding->arena, 1, sizeof *stages);
    if (!stages || !bind_stage(&stages->load, binding, &load, vector_memory_bind) ||
        !bind_lds_store(stages, binding))
        return false;
    adopt_stages(binding, stages, load_into_lds);
    for (Operand *operand = binding->instruction->operands; operand < binding->instruction->operands + 2;
         operand++)
        *operand = (Operand){0}; // no register is a result or data
    return true;
}

bool transposed_read_bind(Binding *binding) {
    const char *bits = text_after(binding->syntax.name, "ds_read_b64_tr_b");
    Stages *stages = bits ? arena_alloc(binding->arena, 1, sizeof *stages) : NULL;
    Syntax load = binding->syntax;
    load.name[strlen("ds_read_b64")] = '\0';
    if (!stages || !bind_stage(&stages->load, binding, &load, lds_bind))
        return false;
    stages->element_bits = text_equal(bits, "16") ? 16 : text_equal(bits, "8") ? 8 : 4;
    adopt_stages(binding, stages, read_transposed);
    return true;
}
