#include "checks/fences.h"

#include "isa/counters.h"

StoreCounting store_counting_of(const Operation *operation, unsigned generation) {
    enum { COUNT = 0x3f, UPPER_COUNT_SHIFT = 8 };
    Counting counting = counting_of(operation, generation);
    if (generation < 10)
        return (StoreCounting){counting.queue == QUEUE_VECTOR,
                               counting.waits ? counting.allowed[QUEUE_VECTOR] : NO_WAIT};
    bool joins = operation->opcode->queue == QUEUE_VECTOR && operation_access(operation) > ACCESS_LOAD &&
                 operation->operands[SLOT_RESULT].kind == OPERAND_NONE;
    switch (operation->opcode->id) {
    case OP_s_waitcnt_vscnt:
    case OP_s_wait_storecnt: return (StoreCounting){false, operation->word & COUNT};
    case OP_s_wait_storecnt_dscnt:
        return (StoreCounting){false, operation->word >> UPPER_COUNT_SHIFT & COUNT};
    case OP_s_wait_idle: return (StoreCounting){false, 0};
    case OP_s_waitcnt: return (StoreCounting){false, generation >= 12 ? 0 : NO_WAIT};
    default: return (StoreCounting){joins, NO_WAIT};
    }
}

Fence fence_of(const Instruction *instruction, unsigned generation) {
    const Operation *operation = &instruction->operation;
    switch (operation->opcode->id) {
    case OP_buffer_wbinvl1:
    case OP_buffer_wbinvl1_vol:
    case OP_buffer_gl1_inv: return FENCE_INVALIDATE;
    case OP_buffer_inv:
    case OP_global_inv:
    case OP_global_wbinv: return instruction->has_device_scope ? FENCE_INVALIDATE : FENCE_NONE;
    case OP_buffer_wbl2: return instruction->has_device_scope ? FENCE_WRITE_BACK : FENCE_NONE;
    default: return store_counting_of(operation, generation).allowed == 0 ? FENCE_STORES_DONE : FENCE_NONE;
    }
}

bool fences_need_write_back(const Target *target) {
    return target->processor->major == 9 && target->processor->minor >= 4;
}
