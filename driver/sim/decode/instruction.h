// An instruction, decoded once and ready to run.
//
// Decoding goes from the disassembler's text to a Syntax (syntax.h). The family that knows the mnemonic
// then binds it: it finds the row that gives its meaning, and arranges the operands for its executor.
#pragma once

#include "isa/machine.h"
#include "sim/sim.h"

#include <stdalign.h>

// Registers always have this many. In wave32 the upper half is never active.
enum { LANES = 64 };

// A vector register.
typedef struct {
    alignas(32) uint32_t lane[LANES];
} Lanes;

// Registers that have names, by their numbers in the hardware's encoding. Accumulation registers follow
// the vector ones.
enum {
    SGPR_VCC = 106,
    FIRST_TTMP = 108,
    SGPR_M0 = 124,
    SGPR_EXEC = 126,
    SGPR_COUNT = 128,
    FIRST_AGPR = 256,
    VGPR_COUNT = 512
};

typedef enum {
    OPERAND_NONE, // absent, or "off"
    OPERAND_SGPR,
    OPERAND_VGPR,
    OPERAND_CONSTANT, // `value` has its bits
    OPERAND_SCC,
    OPERAND_VCC_IS_ZERO,
    OPERAND_EXEC_IS_ZERO,
    // Constants whose bits depend on the type that they are used as: see operand_settle.
    OPERAND_LITERAL,
    OPERAND_REAL, // `value` has the bits of a double
} OperandKind;

// Which part of a 32-bit register an operand is.
typedef enum {
    PART_DWORD,
    PART_BYTE_0,
    PART_BYTE_1,
    PART_BYTE_2,
    PART_BYTE_3,
    PART_WORD_0,
    PART_WORD_1
} Part;

typedef struct {
    uint64_t value;
    uint16_t index;
    uint8_t count; // of registers
    uint8_t kind;  // OperandKind
    uint8_t part;  // Part
    bool negate, absolute, sign_extend;
} Operand;

// What a VALU result does to the bits outside its part.
typedef enum { REST_ZERO, REST_SIGN, REST_KEEP } Rest;

typedef struct {
    int8_t source[LANES]; // the lane that each reads; -1 is out of range
    uint64_t enabled;
    bool reads_zero;     // an invalid source gives 0, and does not disable the lane
    bool reads_inactive; // an inactive lane is a valid source
} LaneShuffle;

typedef struct Wave Wave;
typedef struct Instruction Instruction;
typedef struct LaneOperands LaneOperands;

typedef void Execute(Wave *wave, const Instruction *instruction);
typedef void Meaning(const LaneOperands *operands);

enum { MOST_OPERANDS = 6 };

struct Instruction {
    Execute *execute;
    const void *row; // in its family's table
    InstructionClass instruction_class;
    uint32_t size;
    uint64_t address;
    uint32_t word; // the first of the encoding, for fields that are easier to read there than in the text
    const uint8_t *encoding; // all of it, while the instruction is being bound
    bool is_relative_branch;
    bool synchronises; // see ordering.h
    const char *text;
    Operand operands[MOST_OPERANDS];
    const Instruction *parts; // that do its work: see compound.c
    unsigned part_count;
    union {
        struct {
            Meaning *meaning;
            const LaneShuffle *shuffle; // DPP, or NULL
            float scale;                // omod, or 0
            bool clamp, writes_exec;
            uint8_t rest; // Rest
            uint8_t truth_table;
            // Bit i is for source i: see valu_execute.c.
            uint8_t select_low, select_high, negate_low, negate_high;
        } valu;
        struct {
            int32_t offsets[2];
            bool has_index, has_offset, is_pair;
            uint8_t lanes_reached; // by a permute
        } memory;
        const Instruction *target; // of a branch, when it lies in the same block
    };
    const struct Watch *watch; // NULL unless a check needs it
};

typedef enum {
    TYPE_NONE,
    TYPE_BOOL,
    TYPE_U16,
    TYPE_I16,
    TYPE_F16,
    TYPE_U32,
    TYPE_I32,
    TYPE_F32,
    TYPE_U64,
    TYPE_I64,
    TYPE_F64,
} ValueType;

static inline unsigned type_bits(ValueType type) {
    return type >= TYPE_U64 ? 64 : type >= TYPE_U32 ? 32 : 16;
}

static inline bool type_is_float(ValueType type) {
    return type == TYPE_F16 || type == TYPE_F32 || type == TYPE_F64;
}

#define INLINE static inline __attribute__((always_inline))
#if defined(__x86_64__)
#define FOR_AVX2 __attribute__((target("avx2,fma,bmi,bmi2")))
#else
#define FOR_AVX2
#endif

// From an INLINE executor `name`, defines name_for[], with a copy for each kind of host.
#define DEFINE_FOR_HOSTS(name)                                                                               \
    static void name##_portable(Wave *wave, const Instruction *instruction) {                                \
        name(wave, instruction);                                                                             \
    }                                                                                                        \
    FOR_AVX2 static void name##_avx2(Wave *wave, const Instruction *instruction) {                           \
        name(wave, instruction);                                                                             \
    }                                                                                                        \
    static Execute *const name##_for[HOST_KINDS] = {name##_portable, name##_avx2}
