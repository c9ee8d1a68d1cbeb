// The meanings of the vector rows: each expression in isa/rows/valu_*.def becomes a loop over lanes.
#pragma once

#include "base/half.h"
#include "sim/wave.h"

struct LaneOperands {
    const Lanes *sources[3][2]; // low and high word
    Lanes *result;              // two of them, which may be a source's
    Lanes *flags;               // 0 or 1
    unsigned blocks;            // those after them are inactive, and need no result
    uint32_t control, mode;
};

typedef struct {
    OpcodeId id;
    bool clamps;
    Meaning *for_host[HOST_KINDS];
} RowMeaning;

typedef struct {
    const RowMeaning *rows;
    size_t count;
} MeaningTable;

extern const MeaningTable valu_integer_table, valu_float_table, valu_convert_table, valu_compare_table,
    valu_dot_table;

// Written for the host's vectors, where the compiler does not find them. NULL when there is none.
Meaning *valu_tuned_meaning(OpcodeId id, HostKind host);

// For an instruction with no modifiers. NULL when there is none.
Execute *valu_direct_executor(const Operation *operation, const DecodeSetting *setting);

INLINE void read_source(const Lanes *words[2], Lanes spare[2], const Wave *wave, const Operand *source,
                        bool may_be_wide, unsigned blocks) {
    if (__builtin_expect(source->kind == OPERAND_VGPR, true)) {
        words[0] = &wave->v[source->index];
        words[1] = words[0] + 1;
    } else if (source->type != TYPE_NONE) {
        uint64_t value = scalar_read(wave, source);
        lanes_fill(&spare[0], (uint32_t)value, blocks);
        if (may_be_wide && type_bits(source->type) == 64)
            lanes_fill(&spare[1], (uint32_t)(value >> 32), blocks);
        words[0] = &spare[0];
        words[1] = &spare[1];
    }
}

// What rounds up to the least normal number only for want of bits is flushed too: see
// valu_flush_barely_normal.
INLINE uint32_t half_in_mode(double value, uint32_t mode) {
    uint32_t half = half_of_double(value), magnitude = half & 0x7fff;
    if (magnitude == 0x400 && !(mode_field(mode, MODE_DENORMAL_SHIFT, TYPE_F16) & DENORMALS_OUT))
        return half - ((half_of_double(2 * value) & 0x7fff) < 0x800);
    return half - (magnitude == 0x7c00 && mode & MODE_FP16_OVERFLOW && isfinite(value));
}

INLINE int64_t clamp_to(ValueType type, int64_t value) {
    if (type_bits(type) == 64)
        return value;
    int64_t highest = (int64_t)low_bits(type_bits(type));
    return type == TYPE_I16 || type == TYPE_I32 ? saturate(value, ~highest / 2, highest / 2)
                                                : saturate(value, 0, highest);
}

// NOLINTBEGIN(bugprone-macro-parentheses,misc-redundant-expression): the arguments are names and constants.
// clang-format off
#define AS_NONE(bits)   0
#define AS_U16(bits)    ((uint32_t)(bits))
#define AS_H16(bits)    AS_U16(bits)
#define AS_BF16(bits)   AS_U16(bits)
#define AS_I16(bits)    ((int32_t)(int16_t)(bits))
#define AS_F16(bits)    half_to_double((uint32_t)(bits))
#define AS_U32(bits)    ((uint32_t)(bits))
#define AS_I16X2(bits)  AS_U32(bits)
#define AS_F16X2(bits)  AS_U32(bits)
#define AS_BF16X2(bits) AS_U32(bits)
#define AS_I32(bits)    ((int32_t)(bits))
#define AS_F32(bits)    float_of_bits((uint32_t)(bits))
#define AS_U64(bits)    (bits)
#define AS_I64(bits)    ((int64_t)(bits))
#define AS_F64(bits)    double_of_bits(bits)

#define BITS_BOOL(value)  ((value) ? 1U : 0U)
#define BITS_U16(value)   ((uint32_t)(value) & 0xffff)
#define BITS_I16(value)   BITS_U16(value)
#define BITS_BF16(value)  BITS_U16(value)
#define BITS_F16(value)   half_in_mode((double)(value), mode)
#define BITS_U32(value)   ((uint32_t)(value))
#define BITS_I32(value)   BITS_U32(value)
#define BITS_F16X2(value) BITS_U32(value)
#define BITS_BF16X2(value) BITS_U32(value)
#define BITS_F32(value)   float_bits((float)(value))
#define BITS_U64(value)   ((uint64_t)(value))
#define BITS_I64(value)   BITS_U64(value)
#define BITS_F64(value)   double_bits((double)(value))

#define UNUSED __attribute__((unused))

// A lane reads and writes only its own place, so a result may replace a source.
#if defined(__clang__)
#define LANES_ARE_INDEPENDENT
#else
#define LANES_ARE_INDEPENDENT _Pragma("GCC ivdep")
#endif

INLINE uint64_t source_bits(const Lanes *low, const Lanes *high, size_t lane, ValueType type) {
    return type == TYPE_NONE ? 0 : type_bits(type) == 64 ? low->lane[lane] | (uint64_t)high->lane[lane] << 32
                                 : low->lane[lane] & (uint32_t)low_bits(type_bits(type));
}

#define SOURCE(x, T) \
    const uint64_t x##_bits UNUSED = source_bits(x##_low, x##_high, lane, TYPE_##T); \
    const __typeof__(AS_##T(x##_bits)) x UNUSED = AS_##T(x##_bits)

// The one lane loop.
#define DEFINE_MEANING(name, clamping, R, A, B, C, row_flags, ...) \
    INLINE void name##_lanes(const LaneOperands *operands) { \
        const Lanes *a_low = operands->sources[0][0], *a_high = operands->sources[0][1]; \
        const Lanes *b_low = operands->sources[1][0], *b_high = operands->sources[1][1]; \
        const Lanes *c_low = operands->sources[2][0], *c_high = operands->sources[2][1]; \
        Lanes *result = operands->result, *flags = operands->flags; \
        const uint32_t control UNUSED = operands->control, mode UNUSED = operands->mode; \
        const bool clamps UNUSED = clamping; \
        const size_t end = (size_t)operands->blocks * BLOCK_LANES; \
        LANES_ARE_INDEPENDENT \
        for (size_t lane = 0; lane < end; lane++) { \
            SOURCE(a, A); \
            SOURCE(b, B); \
            SOURCE(c, C); \
            uint32_t flag = (row_flags) & READS_MASK ? flags->lane[lane] : 0; \
            const uint64_t bits = (row_flags) & SELECTS ? (uint64_t)(__VA_ARGS__) : BITS_##R((__VA_ARGS__)); \
            result[0].lane[lane] = (uint32_t)bits; \
            if (type_bits(TYPE_##R) == 64) \
                result[1].lane[lane] = (uint32_t)(bits >> 32); \
            if ((row_flags) & WRITES_MASK) \
                flags->lane[lane] = flag; \
        } \
    } \
    static void name##_portable(const LaneOperands *operands) { name##_lanes(operands); } \
    FOR_AVX2 static void name##_avx2(const LaneOperands *operands) { name##_lanes(operands); }
// clang-format on
// NOLINTEND(bugprone-macro-parentheses,misc-redundant-expression)
