// Dot products of the elements that are packed in a register, added to a third source.

#include "base/text.h"
#include "sim/alu/integer_math.h"
#include "sim/alu/narrow_float.h"
#include "sim/alu/valu.h"
#include "sim/decode/bind.h"

#include <stdio.h>

enum { SIGNED_A = 1, SIGNED_B = 2, SIGNED_BOTH = 3 };

INLINE int64_t element(uint32_t packed, unsigned shift, unsigned width, bool is_signed) {
    return is_signed ? signed_field(packed, shift, width) : (int64_t)unsigned_field(packed, shift, width);
}

INLINE int64_t integer_dot(uint32_t a, uint32_t b, unsigned width, unsigned signs) {
    int64_t sum = 0;
    for (unsigned shift = 0; shift < 32; shift += width)
        sum += element(a, shift, width, signs & SIGNED_A) * element(b, shift, width, signs & SIGNED_B);
    return sum;
}

INLINE double half_dot(uint32_t a, uint32_t b) {
    return half_to_double(a) * half_to_double(b) + half_to_double(a >> 16) * half_to_double(b >> 16);
}

INLINE double bf16_dot(uint32_t a, uint32_t b) {
    return (double)bf16_to_float(a) * bf16_to_float(b) +
           (double)bf16_to_float(a >> 16) * bf16_to_float(b >> 16);
}

INLINE double byte_dot(uint32_t a, uint32_t b, NarrowFormat of_a, NarrowFormat of_b) {
    double sum = 0;
    for (unsigned shift = 0; shift < 32; shift += 8)
        sum += narrow_to_double(a >> shift, of_a) * narrow_to_double(b >> shift, of_b);
    return sum;
}

// clang-format off
#define BYTE_DOT(X, name, A, B) X(name, F32, U32, U32, F32, PLAIN, byte_dot(a, b, NARROW_##A, NARROW_##B) + c)
#define INTEGER_DOT(X, name, T, width, signs, lowest, highest) \
    X(name, T, U32, U32, T, PLAIN, integer_dot(a, b, width, signs) + c) \
    X(name##_clamp, T, U32, U32, T, PLAIN, saturate(integer_dot(a, b, width, signs) + c, lowest, highest))
#define SIGNED_DOT(X, name, width, signs) INTEGER_DOT(X, name, I32, width, signs, INT32_MIN, INT32_MAX)
#define UNSIGNED_DOT(X, name, width) INTEGER_DOT(X, name, U32, width, 0, 0, UINT32_MAX)

// dot_bind adds the signs, which are in neg_lo, to the name.
#define EVERY_SIGN(X, name, width) \
    SIGNED_DOT(X, name##_0, width, 0) SIGNED_DOT(X, name##_1, width, 1) \
    SIGNED_DOT(X, name##_2, width, 2) SIGNED_DOT(X, name##_3, width, 3)

#define ROWS(X) \
    SIGNED_DOT(X, v_dot2_i32_i16, 16, SIGNED_BOTH) UNSIGNED_DOT(X, v_dot2_u32_u16, 16) \
    SIGNED_DOT(X, v_dot4_i32_i8, 8, SIGNED_BOTH)   UNSIGNED_DOT(X, v_dot4_u32_u8, 8) \
    SIGNED_DOT(X, v_dot8_i32_i4, 4, SIGNED_BOTH)   UNSIGNED_DOT(X, v_dot8_u32_u4, 4) \
    EVERY_SIGN(X, v_dot4_i32_iu8, 8)               EVERY_SIGN(X, v_dot8_i32_iu4, 4) \
    BYTE_DOT(X, v_dot4_f32_fp8_fp8, FP8, FP8)      BYTE_DOT(X, v_dot4_f32_fp8_bf8, FP8, BF8) \
    BYTE_DOT(X, v_dot4_f32_bf8_fp8, BF8, FP8)      BYTE_DOT(X, v_dot4_f32_bf8_bf8, BF8, BF8) \
    X(v_dot2c_i32_i16,  I32, U32, U32, I32, ACCUMULATES, integer_dot(a, b, 16, SIGNED_BOTH) + c) \
    X(v_dot4c_i32_i8,   I32, U32, U32, I32, ACCUMULATES, integer_dot(a, b, 8, SIGNED_BOTH) + c) \
    X(v_dot8c_i32_i4,   I32, U32, U32, I32, ACCUMULATES, integer_dot(a, b, 4, SIGNED_BOTH) + c) \
    X(v_dot2_f32_f16,   F32, U32, U32, F32, FLUSHES, half_dot(a, b) + c) \
    X(v_dot2c_f32_f16,  F32, U32, U32, F32, FLUSHES | ACCUMULATES, half_dot(a, b) + c) \
    X(v_dot2_f32_bf16,  F32, U32, U32, F32, FLUSHES, bf16_dot(a, b) + c) \
    X(v_dot2c_f32_bf16, F32, U32, U32, F32, FLUSHES | ACCUMULATES, bf16_dot(a, b) + c) \
    X(v_dot2_f16_f16,   F16, U32, U32, F16, PLAIN, half_dot(a, b) + c) \
    X(v_dot2_bf16_bf16, U16, U32, U32, U16, PLAIN, bf16_of_float((float)(bf16_dot(a, b) + bf16_to_float(c))))
// clang-format on

VALU_TABLE(valu_dot_table, ROWS);

// How the modifiers make a pair of 16-bit factors from a source.
typedef struct {
    unsigned low_shift, high_shift;
    uint32_t cleared, flipped;
} PairChange;

typedef struct {
    PairChange changes[2];
    Instruction plain; // reads the changed pairs from spare registers
} ChangedDot;

static const uint32_t BOTH_SIGNS = 0x80008000;

static void execute_changed(Wave *wave, const Instruction *instruction) {
    const ChangedDot *dot = instruction->row;
    for (unsigned i = 0; i < COUNT_OF(dot->changes); i++) {
        PairChange change = dot->changes[i];
        Lanes *pairs = &wave->v[dot->plain.operands[VALU_A + i].index];
        Lanes source = *lanes_read(pairs, wave, &instruction->operands[VALU_A + i], 0);
        FOR_LANES(lane) {
            uint32_t bits = source.lane[lane];
            uint32_t pair = (bits >> change.low_shift & 0xffff) | bits >> change.high_shift << 16;
            pairs->lane[lane] = (pair & ~change.cleared) ^ change.flipped;
        }
    }
    dot->plain.execute(wave, &dot->plain);
}

// An inline constant fills the low half only where op_sel_hi can bring it to the other.
static void settle_pair(Operand *operand, bool is_bf16, bool fills_both) {
    bool is_inline = operand->kind == OPERAND_REAL || operand->kind == OPERAND_CONSTANT;
    if (is_bf16)
        operand_settle_bf16(operand);
    operand_settle(operand, TYPE_F16);
    if (is_inline && fills_both)
        operand->value = (operand->value & 0xffff) * 0x10001;
}

// Clears the modifier too, as valu_bind would read it as that of an unpacked opcode.
static unsigned take_selection(Syntax *syntax) {
    unsigned selection = (unsigned)syntax_take_or(syntax, "op_sel", 0);
    for (unsigned i = 0; i < syntax->modifier_count; i++)
        if (text_equal(syntax->modifiers[i].name, "op_sel"))
            syntax->modifiers[i].value = 0;
    return selection;
}

// Returns whether either source changes.
static bool take_pair_changes(PairChange changes[2], Syntax *syntax) {
    bool is_bf16 = text_ends_with(syntax->name, "_bf16");
    bool has_short_result = !strstr(syntax->name, "32_");
    bool is_packed_encoding = !has_short_result && text_starts_with(syntax->name, "v_dot2_");
    unsigned low = is_packed_encoding ? take_selection(syntax) : 0;
    unsigned high = (unsigned)syntax_take_or(syntax, "op_sel_hi", 7);
    unsigned negate_low = (unsigned)syntax_take_or(syntax, "neg_lo", 0);
    unsigned negate_high = (unsigned)syntax_take_or(syntax, "neg_hi", 0);
    bool changed = false;
    for (unsigned i = 0; i < 2; i++) {
        Operand *source = &syntax->operands[VALU_A + i];
        settle_pair(source, is_bf16, is_bf16 || !is_packed_encoding);
        PairChange *change = &changes[i];
        *change = (PairChange){.low_shift = (low >> i & 1) * 16,
                               .high_shift = (high >> i & 1) * 16,
                               .cleared = source->absolute ? BOTH_SIGNS : 0,
                               .flipped = source->negate
                                              ? BOTH_SIGNS
                                              : (negate_low >> i & 1) << 15 | (negate_high >> i & 1) << 31};
        changed |= change->low_shift != 0 || change->high_shift == 0 || change->cleared || change->flipped;
    }
    syntax->operands[VALU_C].negate |= negate_low >> 2 & 1;
    if (is_bf16 && has_short_result)
        operand_settle_bf16(&syntax->operands[VALU_C]);
    return changed;
}

static bool bind_pairs(Binding *binding) {
    PairChange changes[2];
    bool changed = take_pair_changes(changes, &binding->syntax);
    if (!valu_bind(binding))
        return false;
    if (!changed)
        return true;
    ChangedDot *dot = arena_alloc(binding->arena, 1, sizeof *dot);
    if (!dot)
        return false;
    *dot = (ChangedDot){{changes[0], changes[1]}, *binding->instruction};
    for (unsigned i = 0; i < 2; i++)
        dot->plain.operands[VALU_A + i] =
            (Operand){.kind = OPERAND_VGPR, .index = (uint16_t)(VGPR_COUNT + i), .count = 1};
    binding->instruction->row = dot;
    binding->instruction->execute = execute_changed;
    return true;
}

bool dot_bind(Binding *binding) {
    Syntax *syntax = &binding->syntax;
    if (text_starts_with(syntax->name, "v_dot2"))
        return bind_pairs(binding);
    if (!text_starts_with(syntax->name, "v_dot"))
        return false;
    size_t length = strlen(syntax->name);
    if (strstr(syntax->name, "_iu"))
        snprintf(syntax->name + length, sizeof syntax->name - length, "_%d",
                 (int)(syntax_take_or(syntax, "neg_lo", 0) & SIGNED_BOTH));
    if (strstr(syntax->name, "_f32_")) { // only the addend has modifiers
        syntax->operands[VALU_C].negate = syntax_take_or(syntax, "neg_lo", 0) & 4;
        syntax->operands[VALU_C].absolute = syntax_take_or(syntax, "neg_hi", 0) & 4;
    }
    return valu_bind(binding);
}
