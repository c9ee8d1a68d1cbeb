// What modifiers and the MODE register do to the sources and the result of a vector opcode. Values are a low
// and a high word.
#pragma once

#include "sim/alu/valu.h"

// Room for the values of one instruction that are not registers.
typedef struct {
    Lanes sources[3][2];
    Lanes result[2];
    Lanes flags;
} Spare;

// Whether any lane may hold one, active or not.
INLINE bool may_hold_nan(const Lanes value[2], ValueType type, unsigned blocks) {
    uint32_t magnitude = type == TYPE_F16 ? 0x7fff : 0x7fffffff;
    int32_t infinity = type == TYPE_F16 ? 0x7c00 : type == TYPE_F32 ? 0x7f800000 : 0x7ff00000 - 1;
    SignedBlock found = {0};
    FOR_BLOCKS(i, blocks)
        found |= (SignedBlock)(value[type == TYPE_F64].block[i] & magnitude) > infinity;
    return block_has_sign((Block)found);
}

// Of f32 and f64.
INLINE bool may_hold_least_normal(const Lanes value[2], ValueType type, unsigned blocks) {
    SignedBlock found = {0};
    FOR_BLOCKS(i, blocks)
        found |= (value[type == TYPE_F64].block[i] & 0x7fffffff) == (type == TYPE_F64 ? 0x100000 : 0x800000);
    return (type == TYPE_F32 || type == TYPE_F64) && block_has_sign((Block)found);
}

// Replaces the host's NaNs by the GPU's: the first source that is one, or else the default.
void valu_settle_nans(const LaneOperands *operands, const Opcode *opcode, uint64_t active);

// Applies omod and clamp.
void valu_scale_and_clamp(Lanes result[2], const Wave *wave, const Operation *operation, ValueType type,
                          uint64_t active);

// DPP. Returns the lanes that go on to write a result.
uint64_t valu_shuffle(const Lanes *words[2], Lanes spare[2], const Operand *source,
                      const LaneShuffle *shuffle, uint64_t exec);

// A source of a mixed opcode, from f16 to f32.
const Lanes *valu_widen(Lanes *to, const Lanes *halves, uint64_t active);

// Where denormal results are flushed, the GPU rounds as if exponents had no lower limit. So a result that
// came to the least normal number only on the denormals' coarser steps is zero.
void valu_flush_barely_normal(const LaneOperands *operands, const Opcode *opcode, uint64_t active);

// To one of MODE's four. The host rounds to nearest at all other times.
void valu_set_rounding(uint32_t rounding);

INLINE bool flushes(const Wave *wave, uint64_t flags, ValueType type, unsigned direction) {
    if (flags & (direction == DENORMALS_IN ? RAW_INPUT : SELECTS | RAW_OUTPUT))
        return false;
    if (!type_is_float(type) && !(type == TYPE_F16X2 && direction == DENORMALS_OUT))
        return false;
    return flags & FLUSHES || !(mode_field(wave->mode, MODE_DENORMAL_SHIFT, type) & direction);
}

// `to` and `from` may be the same.
INLINE void flush_denormals(Lanes to[2], const Lanes *from[2], ValueType type, unsigned blocks) {
    unsigned top = type == TYPE_F64;
    uint32_t exponent = type == TYPE_F16   ? 0x7c00
                        : type == TYPE_F32 ? 0x7f800000
                        : type == TYPE_F64 ? 0x7ff00000
                                           : 0x7c000000;
    uint32_t fraction = (exponent & -exponent) - 1;
    for (unsigned i = 0; i < blocks; i++) {
        Block value = from[top]->block[i], is_small = (Block)((value & exponent) == 0);
        if (type == TYPE_F64)
            to[0].block[i] = from[0]->block[i] & ~is_small;
        Block lost = type == TYPE_F16X2 ? (is_small & 0x3ff0000) | ((Block)((value & 0x7c00) == 0) & 0x3ff)
                                        : is_small & fraction;
        to[top].block[i] = value & ~lost;
    }
    from[0] = &to[0];
    from[top] = &to[top];
}

INLINE unsigned part_shift(Part part) {
    return part == PART_DWORD    ? 0
           : part >= PART_WORD_0 ? 16 * (part - PART_WORD_0)
                                 : 8 * (part - PART_BYTE_0);
}

INLINE unsigned part_width(Part part) {
    return part == PART_DWORD ? 32 : part >= PART_WORD_0 ? 16 : 8;
}

INLINE const Lanes *select_part(Lanes *to, const Lanes *from, Part part, bool extends_sign, unsigned blocks) {
    unsigned below = 32 - part_width(part), above = below - part_shift(part);
    uint32_t mask = extends_sign ? UINT32_MAX : UINT32_MAX >> below;
    FOR_BLOCKS(i, blocks)
        to->block[i] = (Block)((SignedBlock)(from->block[i] << above) >> below) & mask;
    return to;
}

// The two factors of a dot product that lie in one register.
INLINE const Lanes *select_pair(Lanes *to, const Lanes *from, const Operand *operand, unsigned blocks) {
    unsigned low = part_shift(operand->part), high = part_shift(operand->high_part);
    FOR_BLOCKS(i, blocks)
        to->block[i] = (from->block[i] >> low & 0xffff) | from->block[i] >> high << 16;
    return to;
}

INLINE const Lanes *change_signs(Lanes *to, const Lanes *from, uint32_t cleared, uint32_t flipped,
                                 unsigned blocks) {
    FOR_BLOCKS(i, blocks)
        to->block[i] = (from->block[i] & ~cleared) ^ flipped;
    return to;
}

INLINE void modify_source(const Lanes *words[2], Lanes spare[2], const Wave *wave, uint64_t flags,
                          const Operand *operand, unsigned blocks) {
    ValueType type = operand->type;
    unsigned top = type_bits(type) == 64;
    uint32_t sign = type_bits(type) == 16 || type_is_pair(type) ? 0x8000 : 0x80000000;
    uint32_t high_sign = type_is_pair(type) ? 0x80000000 : 0;
    if (type_is_pair(type))
        words[0] = select_pair(&spare[0], words[0], operand, blocks);
    else if (operand->part != PART_DWORD)
        words[0] = select_part(&spare[0], words[0], operand->part, operand->sign_extend, blocks);
    uint32_t flipped = (operand->negate ? sign : 0) | (operand->negate_high ? high_sign : 0);
    if (flipped || operand->absolute)
        words[top] =
            change_signs(&spare[top], words[top], operand->absolute ? sign | high_sign : 0, flipped, blocks);
    if (flushes(wave, flags, type, DENORMALS_IN))
        flush_denormals(spare, words, type, blocks);
}

// Moves a result to its part, and fills the rest.
INLINE void place_part(Lanes *result, const Lanes *old, Part part, Rest rest, unsigned blocks) {
    unsigned unused = 32 - part_width(part), shift = part_shift(part);
    uint32_t own = UINT32_MAX >> unused << shift;
    uint32_t from_new = rest == REST_SIGN ? UINT32_MAX : own, from_old = rest == REST_KEEP ? ~own : 0;
    FOR_BLOCKS(i, blocks) {
        Block extended = (Block)((SignedBlock)(result->block[i] << unused) >> unused);
        result->block[i] = (extended << shift & from_new) | (old->block[i] & from_old);
    }
}
