#include "sim/decode/counters.h"

#include "base/text.h"

unsigned counter_limit(MemoryQueue queue, unsigned generation) {
    return generation >= (queue == QUEUE_VECTOR ? 9 : 10) ? 63 : 15;
}

const char *counter_name(MemoryQueue queue, unsigned generation) {
    static const char *const names[][QUEUE_COUNT] = {{"vmcnt", "lgkmcnt", "lgkmcnt"},
                                                     {"loadcnt", "dscnt", "kmcnt"}};
    return names[generation >= 12][queue];
}

// The bits of each queue's count in a wait's encoding. A mask of 0 is no wait, and one of ALL a wait for
// zero.
enum { ALL = 1 << 16 };
typedef struct {
    const char *name;
    unsigned first_generation;
    unsigned masks[QUEUE_COUNT];
} WaitRow;

// The first that fits counts. No register waits for a store, so the counters of stores are left out.
static const WaitRow waits[] = {
    {"s_waitcnt", 12, {ALL, ALL, ALL}},          {"s_waitcnt", 11, {0xfc00, 0x3f0, 0x3f0}},
    {"s_waitcnt", 10, {0xc00f, 0x3f00, 0x3f00}}, {"s_waitcnt", 9, {0xc00f, 0xf00, 0xf00}},
    {"s_waitcnt", 8, {0xf, 0xf00, 0xf00}},       {"s_waitcnt_vmcnt", 10, {0x3f, 0, 0}},
    {"s_waitcnt_lgkmcnt", 10, {0, 0x3f, 0x3f}},  {"s_wait_idle", 10, {ALL, ALL, ALL}},
    {"s_wait_loadcnt", 12, {0x3f, 0, 0}},        {"s_wait_dscnt", 12, {0, 0x3f, 0}},
    {"s_wait_kmcnt", 12, {0, 0, 0x1f}},          {"s_wait_loadcnt_dscnt", 12, {0x3f00, 0x3f, 0}},
    {"s_wait_storecnt_dscnt", 12, {0, 0x3f, 0}},
};

static uint8_t gather_bits(uint32_t word, unsigned mask) {
    unsigned value = 0;
    for (unsigned bit = 16; bit-- > 0;)
        if (mask >> bit & 1)
            value = value << 1 | (word >> bit & 1);
    return (uint8_t)value;
}

static const WaitRow *find_wait(const Binding *binding) {
    for (size_t i = 0; i < COUNT_OF(waits); i++)
        if (text_equal(waits[i].name, binding->syntax.name) &&
            binding->machine->generation >= waits[i].first_generation)
            return &waits[i];
    return NULL;
}

// From gfx10, whatever returns nothing has a counter of its own.
static bool joins_vector_queue(const Binding *binding) {
    const Instruction *instruction = binding->instruction;
    const char *name = binding->syntax.name;
    if (instruction->instruction_class != CLASS_VECTOR_MEMORY)
        return text_starts_with(name, "buffer_") || text_equal(name, "global_inv"); // cache operations
    if (binding->machine->generation >= 12 && (strstr(name, "image_sample") || strstr(name, "image_gather")))
        return false; // samplecnt counts these
    return binding->machine->generation < 10 || instruction->operands[0].kind == OPERAND_VGPR ||
           strstr(name, "_load");
}

static MemoryQueue queue_of(const Binding *binding) {
    InstructionClass instruction_class = binding->instruction->instruction_class;
    if (instruction_class == CLASS_SCALAR_MEMORY || text_starts_with(binding->syntax.name, "s_sendmsg_rtn"))
        return QUEUE_UNORDERED;
    return instruction_class == CLASS_LDS ? QUEUE_LDS
           : joins_vector_queue(binding)  ? QUEUE_VECTOR
                                          : QUEUE_COUNT;
}

Counting counting_of(const Binding *binding) {
    const WaitRow *wait = find_wait(binding);
    Counting counting = {.queue = queue_of(binding),
                         .is_flat = binding->instruction->instruction_class == CLASS_VECTOR_MEMORY &&
                                    text_starts_with(binding->syntax.name, "flat_"),
                         .waits = wait != NULL};
    for (MemoryQueue queue = 0; wait && queue < QUEUE_COUNT; queue++)
        counting.allowed[queue] =
            wait->masks[queue] ? gather_bits(binding->instruction->word, wait->masks[queue]) : NO_WAIT;
    return counting;
}
