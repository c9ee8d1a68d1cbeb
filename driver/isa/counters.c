#include "isa/counters.h"

unsigned counter_limit(MemoryQueue queue, unsigned generation) {
    return generation >= (queue == QUEUE_VECTOR ? 9 : 10) ? 63 : 15;
}

const char *counter_name(MemoryQueue queue, unsigned generation) {
    static const char *const names[][QUEUE_COUNT] = {{"", "vmcnt", "lgkmcnt", "lgkmcnt"},
                                                     {"", "loadcnt", "dscnt", "kmcnt"}};
    return names[generation >= 12][queue];
}

// The bits of each queue's count in a wait's encoding. A mask of 0 is no wait, and one of ALL a wait for
// zero.
enum { ALL = 1 << 16 };

typedef struct {
    OpcodeId id;
    unsigned first_generation;
    unsigned masks[QUEUE_COUNT - QUEUE_VECTOR];
} WaitRow;

// The first that fits counts. No register waits for a store, so the counters of stores are left out.
static const WaitRow waits[] = {
    {OP_s_waitcnt, 12, {ALL, ALL, ALL}},          {OP_s_waitcnt, 11, {0xfc00, 0x3f0, 0x3f0}},
    {OP_s_waitcnt, 10, {0xc00f, 0x3f00, 0x3f00}}, {OP_s_waitcnt, 9, {0xc00f, 0xf00, 0xf00}},
    {OP_s_waitcnt, 8, {0xf, 0xf00, 0xf00}},       {OP_s_waitcnt_vmcnt, 10, {0x3f, 0, 0}},
    {OP_s_waitcnt_lgkmcnt, 10, {0, 0x3f, 0x3f}},  {OP_s_wait_idle, 10, {ALL, ALL, ALL}},
    {OP_s_wait_loadcnt, 12, {0x3f, 0, 0}},        {OP_s_wait_dscnt, 12, {0, 0x3f, 0}},
    {OP_s_wait_kmcnt, 12, {0, 0, 0x1f}},          {OP_s_wait_loadcnt_dscnt, 12, {0x3f00, 0x3f, 0}},
    {OP_s_wait_storecnt_dscnt, 12, {0, 0x3f, 0}},
};

static uint8_t gather_bits(uint32_t word, unsigned mask) {
    unsigned value = 0;
    for (unsigned bit = 16; bit-- > 0;)
        if (mask >> bit & 1)
            value = value << 1 | (word >> bit & 1);
    return (uint8_t)value;
}

static const WaitRow *find_wait(const Operation *operation, unsigned generation) {
    for (size_t i = 0; operation->flags & WAITS && i < COUNT_OF(waits); i++)
        if (waits[i].id == operation->opcode->id && generation >= waits[i].first_generation)
            return &waits[i];
    return NULL;
}

static bool is_counted_sample(const Operation *operation, unsigned generation) {
    return generation >= 12 && operation->opcode->roles[3] == ROLE_SAMPLER;
}

static uint8_t allowed_samples(const Operation *operation) {
    OpcodeId id = operation->opcode->id;
    return id == OP_s_wait_samplecnt                    ? operation->word & 0x3f
           : id == OP_s_waitcnt || id == OP_s_wait_idle ? 0
                                                        : NO_WAIT;
}

// From gfx10, a store or an atomic that returns nothing has a counter of its own. So have gfx12's samples.
static MemoryQueue queue_of(const Operation *operation, unsigned generation) {
    if (is_counted_sample(operation, generation))
        return QUEUE_NONE;
    bool only_writes =
        operation_access(operation) > ACCESS_LOAD && operation->operands[SLOT_RESULT].kind == OPERAND_NONE;
    return operation->opcode->queue == QUEUE_VECTOR && generation >= 10 && only_writes
               ? QUEUE_NONE
               : operation->opcode->queue;
}

Counting counting_of(const Operation *operation, unsigned generation) {
    const WaitRow *wait = find_wait(operation, generation);
    Counting counting = {.queue = queue_of(operation, generation),
                         .is_flat = operation->opcode->family == FAMILY_FLAT,
                         .waits = wait != NULL,
                         .is_sample = is_counted_sample(operation, generation),
                         .allowed_samples = allowed_samples(operation)};
    for (MemoryQueue queue = QUEUE_VECTOR; wait && queue < QUEUE_COUNT; queue++) {
        unsigned mask = wait->masks[queue - QUEUE_VECTOR];
        counting.allowed[queue] = mask ? gather_bits(operation->word, mask) : NO_WAIT;
    }
    return counting;
}
