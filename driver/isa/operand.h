// An instruction's operands: registers, parts of them, and constants.
#pragma once

#include <stdbool.h>
#include <stdint.h>

// Registers always have this many. In wave32 the upper half is never active.
enum { LANES = 64 };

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

// The upper halves of the flat addresses that reach LDS and scratch, as src_shared_base and its kin give
// them.
enum { SIM_SHARED_APERTURE = 0x10000, SIM_PRIVATE_APERTURE = 0x20000 };

typedef enum {
    OPERAND_NONE,     // absent, "off" or "null"
    OPERAND_CONSTANT, // `value` has its bits
    OPERAND_SGPR,
    OPERAND_VGPR,
    OPERAND_SCC,
    OPERAND_VCC_IS_ZERO,
    OPERAND_EXEC_IS_ZERO,
    // Only while decoding: constants whose bits depend on the type that they are used as.
    OPERAND_LITERAL,
    OPERAND_REAL, // `value` has the bits of a double
} OperandKind;

// Which part of a 32-bit register an operand is. For packed f32, the words are the two registers.
typedef enum {
    PART_DWORD,
    PART_BYTE_0,
    PART_BYTE_1,
    PART_BYTE_2,
    PART_BYTE_3,
    PART_WORD_0,
    PART_WORD_1
} Part;

// What a result does to the bits outside its part.
typedef enum { REST_ZERO, REST_SIGN, REST_KEEP } Rest;

enum { HALF_LOW = 1 << 0, HALF_HIGH = 1 << 1, BOTH_HALVES = HALF_LOW | HALF_HIGH };

// In the order of their sizes.
typedef enum {
    TYPE_NONE,
    TYPE_BOOL,
    TYPE_U16,
    TYPE_I16,
    TYPE_H16, // the bits of an f16, which are moved and not computed with
    TYPE_BF16,
    TYPE_F16,
    TYPE_U32,
    TYPE_I32,
    TYPE_I16X2,
    TYPE_BF16X2,
    TYPE_F16X2,
    TYPE_F32,
    TYPE_U64,
    TYPE_I64,
    TYPE_F64,
} ValueType;

typedef struct {
    uint64_t value;
    uint16_t index;
    uint8_t count;           // of registers
    uint8_t kind;            // OperandKind
    uint8_t type;            // ValueType
    uint8_t part, high_part; // Part; the second feeds the high half of a packed operation
    uint8_t halves;          // of each register, that are read or written
    bool is_read, is_written;
    bool negate, negate_high, absolute, sign_extend;
} Operand;

static inline unsigned type_bits(ValueType type) {
    return type >= TYPE_U64 ? 64 : type >= TYPE_U32 ? 32 : 16;
}

static inline bool type_is_short(ValueType type) {
    return type >= TYPE_U16 && type <= TYPE_F16;
}

static inline bool type_is_pair(ValueType type) {
    return type >= TYPE_I16X2 && type <= TYPE_F16X2;
}

static inline bool type_is_float(ValueType type) {
    return type == TYPE_F16 || type == TYPE_F32 || type == TYPE_F64;
}
