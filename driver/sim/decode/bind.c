#include "sim/decode/bind.h"

#include <stdio.h>

static const struct {
    OpcodeId id;
    Execute *execute;
} own_executors[] = {
#define OWN(name, family, of_class, queue, flags, executor, ...) {OP_##name, execute_##executor},
#include "isa/rows/control.def"
#include "isa/rows/lanes.def"
#include "isa/rows/wave_sync.def"
#undef OWN
};

static Execute *own_bind(Instruction *instruction, const DecodeSetting *setting) {
    (void)setting;
    for (size_t i = 0; i < COUNT_OF(own_executors); i++)
        if (own_executors[i].id == instruction->operation.opcode->id)
            return own_executors[i].execute;
    return NULL;
}

static void execute_unknown(Wave *wave, const Instruction *instruction) {
    char cause[160] = "the simulator does not know this instruction";
    if (instruction->operation.refusal)
        snprintf(cause, sizeof cause, "the simulator does not model this instruction's %s",
                 instruction->operation.refusal);
    wave_fail(wave, instruction, LAUNCH_UNKNOWN_INSTRUCTION, cause);
}

void instruction_bind(Instruction *instruction, const DecodeSetting *setting) {
    static Binder *const binders[FAMILY_COUNT] = {[FAMILY_CONTROL] = own_bind,
                                                  [FAMILY_SALU] = salu_bind,
                                                  [FAMILY_VALU] = valu_bind,
                                                  [FAMILY_PACKED] = valu_bind,
                                                  [FAMILY_MIXED] = valu_bind,
                                                  [FAMILY_DOT] = valu_bind,
                                                  [FAMILY_SCALAR_FLOAT] = valu_bind,
                                                  [FAMILY_DUAL] = dual_bind,
                                                  [FAMILY_LANES] = own_bind,
                                                  [FAMILY_CONVERT] = convert_bind,
                                                  [FAMILY_MATRIX] = matrix_bind,
                                                  [FAMILY_SCALAR_MEMORY] = scalar_memory_bind,
                                                  [FAMILY_SCALAR_BUFFER] = scalar_memory_bind,
                                                  [FAMILY_FLAT] = flat_bind,
                                                  [FAMILY_GLOBAL] = flat_bind,
                                                  [FAMILY_SCRATCH] = flat_bind,
                                                  [FAMILY_BUFFER] = buffer_bind,
                                                  [FAMILY_TEXEL] = texel_bind,
                                                  [FAMILY_LDS] = lds_bind,
                                                  [FAMILY_WAVE_SYNC] = own_bind};
    Operation *operation = &instruction->operation;
    Binder *bind = binders[operation->opcode->family];
    instruction->run = bind ? bind(instruction, setting) : NULL;
    if (!instruction->run) {
        *operation =
            (Operation){.opcode = opcode_at(OP_unknown), .refusal = bind ? "operands" : operation->refusal};
        instruction->run = execute_unknown;
    }
    instruction->execute = instruction->run;
    instruction->instruction_class = operation->opcode->instruction_class;
    AccessKind access = operation_access(operation);
    instruction->polls = access == ACCESS_LOAD
                             ? operation->flags & BYPASSES_CACHE
                             : access == ACCESS_ATOMIC && operation->operands[SLOT_RESULT].is_written;
}
