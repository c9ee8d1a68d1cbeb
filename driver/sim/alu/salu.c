// The meanings of isa/rows/salu.def.
#include <stdlib.h>

#include "sim/decode/bind.h"

static uint64_t with_carry(uint64_t sum, bool *scc) {
    *scc = sum >> 32 != 0;
    return sum;
}

static int64_t with_overflow(int64_t sum, bool *scc) {
    *scc = sum != (int32_t)sum;
    return sum;
}

// Applies to each group of four bits: `spread` gives all ones if any is set, and otherwise one bit tells.
static uint64_t by_quads(uint64_t value, bool spread) {
    uint64_t result = 0;
    for (unsigned quad = 0; quad < 16; quad++)
        if (value >> 4 * quad & 15)
            result |= spread ? 15ULL << 4 * quad : 1ULL << quad;
    return result;
}

static uint64_t double_each_bit(uint32_t value) {
    uint64_t result = 0;
    for (unsigned bit = 0; bit < 32; bit++)
        result |= (uint64_t)(value >> bit & 1) * 3 << 2 * bit;
    return result;
}

INLINE Operand exec_operand(ValueType type) {
    return (Operand){.kind = OPERAND_SGPR, .index = SGPR_EXEC, .count = (uint8_t)(type_bits(type) / 32)};
}

INLINE void finish(Wave *wave, const Instruction *instruction, uint64_t result, uint64_t flags,
                   ValueType type) {
    Operand exec = exec_operand(type);
    if (flags & (TESTS | COMPARES))
        wave->scc = result != 0;
    if (!(flags & COMPARES))
        wave_write_result(wave, instruction, flags & SAVES_EXEC ? scalar_read(wave, &exec) : result);
    if (flags & WRITES_EXEC)
        scalar_write(wave, &exec, result);
}

// clang-format off
// NOLINTBEGIN(bugprone-macro-parentheses,misc-redundant-expression): the arguments are names and constants.
#define AS_NONE(value) (value)
#define AS_U16(value) ((uint32_t)(uint16_t)(value))
#define AS_I16(value) ((int32_t)(int16_t)(value))
#define AS_U32(value) ((uint32_t)(value))
#define AS_I32(value) ((int32_t)(value))
#define AS_U64(value) ((uint64_t)(value))
#define AS_I64(value) ((int64_t)(value))

#define SALU(name, R, A, B, flags, expression) \
    static void name(Wave *wave, const Instruction *instruction) { \
        const Operand exec = exec_operand(TYPE_##A); \
        const __typeof__(AS_##A(0ULL)) a = AS_##A(wave_read_source(wave, instruction, SLOT_A)); \
        const __typeof__(AS_##B(0ULL)) b = \
            AS_##B((flags) & WRITES_EXEC ? scalar_read(wave, &exec) : wave_read_source(wave, instruction, SLOT_B)); \
        const uint64_t d = (flags) & ACCUMULATES ? wave_read_source(wave, instruction, SLOT_RESULT) : 0; \
        bool *scc = &wave->scc; \
        (void)b, (void)d, (void)scc; \
        finish(wave, instruction, (uint64_t)AS_##R(expression), flags, TYPE_##A); \
    }
// NOLINTEND(bugprone-macro-parentheses,misc-redundant-expression)
#include "isa/rows/salu.def"
#undef SALU

static const struct {
    OpcodeId id;
    Execute *execute;
} executors[] = {
#define SALU(name, ...) {OP_##name, name},
#include "isa/rows/salu.def" // NOLINT(readability-duplicate-include)
};
// clang-format on

Execute *salu_bind(Instruction *instruction, const DecodeSetting *setting) {
    (void)setting;
    return executors[instruction->operation.opcode->id - executors[0].id].execute;
}
