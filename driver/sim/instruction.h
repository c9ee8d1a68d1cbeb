// An instruction that is ready to run: what isa/ has decoded, and the executor that its family has chosen.
#pragma once

#include "isa/operation.h"
#include "sim/lanes.h"

typedef struct Wave Wave;
typedef struct Instruction Instruction;
typedef struct LaneOperands LaneOperands;

typedef void Execute(Wave *wave, const Instruction *instruction);
typedef void Meaning(const LaneOperands *operands);

struct Instruction {
    Execute *execute;          // `run`, or what calls the observers around it
    uint8_t instruction_class; // InstructionClass
    bool polls;                // it reads what another group may be about to write
    bool is_in_idle_loop;      // one that does nothing but wait
    bool has_device_scope;     // for an instruction that invalidates or writes back a cache
    bool follows_wave_barrier; // as the compile tells
    uint8_t size;
    uint16_t vgprs, agprs; // how many the code around it names
    union {
        struct {
            Meaning *meaning;
            Execute *general;     // for the modes that `run` leaves out
            uint32_t plain_modes; // the bits of MODE that must be as MODE_PLAIN has them
        } valu;
        const struct Reach *reach; // of a memory instruction
        const struct MatrixProduct *product;
        const Instruction *halves; // of a dual issue, in the order in which they run
        const Instruction *target; // of a branch, when it lies in the same block
    };
    Operation operation;
    Execute *run;
    const struct Watch *watch; // NULL unless an observer wants its events
    uint64_t address;
    const char *text;
};

// Defines name_for[] from an INLINE executor `name`, whose third parameter is the number of blocks.
#define DEFINE_EXECUTOR(name, variant, attribute, blocks)                                                    \
    attribute static void name##_##variant(Wave *wave, const Instruction *instruction) {                     \
        name(wave, instruction, blocks);                                                                     \
    }
#define DEFINE_EXECUTORS(name)                                                                               \
    DEFINE_VARIANTS(DEFINE_EXECUTOR, name) static Execute *const name##_for[VARIANT_COUNT] = VARIANTS_OF(name)

static inline unsigned variant_for(const DecodeSetting *setting) {
    return (setting->machine->host == HOST_AVX2 ? 2U : 0U) + (setting->lanes == LANES);
}

static inline uint64_t branch_destination(const Instruction *instruction) {
    return instruction->address + 4 + (uint64_t)((int64_t)(int16_t)instruction->operation.word * 4);
}
