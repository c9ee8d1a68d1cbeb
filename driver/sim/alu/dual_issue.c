// Two vector instructions in one. Both read their sources before either writes.
#include "sim/decode/bind.h"

static void execute_in_turn(Wave *wave, const Instruction *instruction) {
    const Instruction *halves = instruction->halves;
    halves[0].run(wave, &halves[0]);
    halves[1].run(wave, &halves[1]);
}

// Each reads what the other writes.
static void execute_crossed(Wave *wave, const Instruction *instruction) {
    const Instruction *halves = instruction->halves;
    Lanes *first_result = &wave->v[halves[0].operation.operands[SLOT_RESULT].index];
    Lanes before = *first_result;
    halves[0].run(wave, &halves[0]);
    Lanes after = *first_result;
    *first_result = before;
    halves[1].run(wave, &halves[1]);
    *first_result = after;
}

static bool reads_result_of(const Operation *reader, const Operation *writer) {
    for (Slot slot = SLOT_A; slot <= SLOT_C; slot++)
        if (reader->operands[slot].kind == OPERAND_VGPR &&
            reader->operands[slot].index == writer->operands[SLOT_RESULT].index)
            return true;
    return false;
}

Execute *dual_bind(Instruction *instruction, const DecodeSetting *setting) {
    const Operation *decoded = instruction->operation.halves;
    Instruction *halves = arena_alloc(setting->arena, 2, sizeof *halves);
    if (!halves)
        return NULL;
    bool second_goes_first = reads_result_of(&decoded[1], &decoded[0]);
    for (unsigned i = 0; i < 2; i++) {
        halves[i].operation = decoded[i ^ second_goes_first];
        instruction_bind(&halves[i], setting);
    }
    instruction->halves = halves;
    return second_goes_first && reads_result_of(&decoded[0], &decoded[1]) ? execute_crossed : execute_in_turn;
}
