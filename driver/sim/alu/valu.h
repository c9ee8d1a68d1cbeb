// How a vector ALU opcode is written: one row, with its types and an expression for one lane.
//
//     X(name, result type, types of a, b and c, flags, expression)
//
// The expression may also use `lane`, and `flag`: with READS_MASK it starts as the lane's bit of the mask,
// and with WRITES_MASK its final value becomes that bit. An f16 is held in a double. Selecting parts,
// modifiers, denormal and rounding modes and EXEC are the executor's business (valu_execute.c).
#pragma once

#include "base/half.h"
#include "sim/wave.h"

typedef enum {
    PLAIN = 0,
    READS_MASK = 1 << 0,  // the last operand; VCC when there is none
    WRITES_MASK = 1 << 1, // the operand after the result
    ACCUMULATES = 1 << 2, // c is the result's register
    KEEPS_HIGH = 1 << 3,  // on gfx9, a 16-bit result leaves the other half as it was; from gfx10 all do
    FLUSHES = 1 << 4,     // denormals become zero whatever the mode
    RAW_INPUT = 1 << 5,   // denormal sources are read as they are whatever the mode
} ValuFlag;

enum { LANE_BLOCK = 8 };

struct LaneOperands {
    const Lanes *sources[3][2]; // low and high word
    Lanes *result;              // two of them
    unsigned blocks;            // of LANE_BLOCK lanes; those after them are inactive, and need no result
    Lanes *flags;               // 0 or 1
    uint32_t truth_table;       // of v_bitop3
};

typedef struct {
    const char *name; // an integer opcode's saturating form ends in _clamp
    ValueType result, sources[3];
    unsigned flags;
    Meaning *meaning[HOST_KINDS];
} ValuRow;

typedef struct {
    const ValuRow *rows;
    size_t count;
} ValuTable;

extern const ValuTable valu_integer_table, valu_float_table, valu_convert_table, valu_compare_table,
    valu_dot_table;
extern const ValuTable valu_cdna4_table;

// Where valu_bind puts the operands.
enum { VALU_RESULT, VALU_A, VALU_B, VALU_C, VALU_MASK_IN, VALU_MASK_OUT };

typedef enum { VALU_SINGLE, VALU_PACKED, VALU_MIXED } ValuForm;

Execute *valu_executor(ValuForm form, HostKind host);

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and types.
// clang-format off
#define C_NONE int
#define C_U16 uint32_t
#define C_I16 int32_t
#define C_F16 double
#define C_U32 uint32_t
#define C_I32 int32_t
#define C_F32 float
#define C_U64 uint64_t
#define C_I64 int64_t
#define C_F64 double

#define LOAD_NONE(x) 0
#define LOAD_U16(x) (x##_low->lane[lane] & 0xffff)
#define LOAD_I16(x) ((int16_t)x##_low->lane[lane])
#define LOAD_F16(x) half_to_double(x##_low->lane[lane])
#define LOAD_U32(x) (x##_low->lane[lane])
#define LOAD_I32(x) ((int32_t)x##_low->lane[lane])
#define LOAD_F32(x) float_of_bits(x##_low->lane[lane])
#define LOAD_U64(x) (x##_low->lane[lane] | (uint64_t)x##_high->lane[lane] << 32)
#define LOAD_I64(x) ((int64_t)LOAD_U64(x))
#define LOAD_F64(x) double_of_bits(LOAD_U64(x))

#define BITS_BOOL(value) ((value) ? 1U : 0U)
#define BITS_U16(value) ((uint32_t)(value) & 0xffff)
#define BITS_I16(value) BITS_U16(value)
#define BITS_F16(value) ((uint32_t)half_of_double((double)(value)))
#define BITS_U32(value) ((uint32_t)(value))
#define BITS_I32(value) ((uint32_t)(value))
#define BITS_F32(value) float_bits((float)(value))
#define BITS_U64(value) ((uint64_t)(value))
#define BITS_I64(value) ((uint64_t)(value))
#define BITS_F64(value) double_bits((double)(value))

#define UNUSED __attribute__((unused))

// The one lane loop.
#define VALU_DEFINE(name, R, A, B, C, row_flags, ...)                                                        \
    INLINE void name##_lanes(const LaneOperands *operands, Lanes *restrict result, Lanes *restrict flags) {  \
        const Lanes *a_low UNUSED = operands->sources[0][0], *a_high UNUSED = operands->sources[0][1];       \
        const Lanes *b_low UNUSED = operands->sources[1][0], *b_high UNUSED = operands->sources[1][1];       \
        const Lanes *c_low UNUSED = operands->sources[2][0], *c_high UNUSED = operands->sources[2][1];       \
        for (size_t lane = 0, end = (size_t)operands->blocks * LANE_BLOCK; lane < end; lane++) {             \
            const C_##A a UNUSED = LOAD_##A(a);                                                              \
            const C_##B b UNUSED = LOAD_##B(b);                                                              \
            const C_##C c UNUSED = LOAD_##C(c);                                                              \
            uint32_t flag = (row_flags) & READS_MASK ? flags->lane[lane] : 0;                                \
            const uint64_t bits = BITS_##R((__VA_ARGS__));                                                   \
            result[0].lane[lane] = (uint32_t)bits;                                                           \
            if (type_bits(TYPE_##R) == 64)                                                                   \
                result[1].lane[lane] = (uint32_t)(bits >> 32);                                               \
            if ((row_flags) & WRITES_MASK)                                                                   \
                flags->lane[lane] = flag;                                                                    \
        }                                                                                                    \
    }                                                                                                        \
    static void name##_portable(const LaneOperands *operands) {                                              \
        name##_lanes(operands, operands->result, operands->flags);                                           \
    }                                                                                                        \
    FOR_AVX2 static void name##_avx2(const LaneOperands *operands) {                                         \
        name##_lanes(operands, operands->result, operands->flags);                                           \
    }

#define VALU_ROW(name, R, A, B, C, row_flags, ...)                                                           \
    {#name, TYPE_##R, {TYPE_##A, TYPE_##B, TYPE_##C}, row_flags, {name##_portable, name##_avx2}},

#define VALU_TABLE(table, ROWS)                                                                              \
    ROWS(VALU_DEFINE)                                                                                        \
    static const ValuRow table##_rows[] = {ROWS(VALU_ROW)};                                                  \
    const ValuTable table = {table##_rows, COUNT_OF(table##_rows)}
// clang-format on
// NOLINTEND(bugprone-macro-parentheses)
