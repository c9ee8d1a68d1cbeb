#include "sim/alu/valu_modes.h"

#include <fenv.h>

#include "sim/alu/float_select.h"

static FloatFormat format_of(ValueType type) {
    return type == TYPE_F16 ? FORMAT_F16 : type == TYPE_F32 ? FORMAT_F32 : FORMAT_F64;
}

static void set_lane(Lanes value[2], size_t lane, uint64_t bits, ValueType type) {
    value[0].lane[lane] = (uint32_t)bits;
    if (type == TYPE_F64)
        value[1].lane[lane] = (uint32_t)(bits >> 32);
}

static double value_of(uint64_t bits, ValueType type) {
    return type == TYPE_F64 ? AS_F64(bits) : type == TYPE_F32 ? AS_F32(bits) : AS_F16(bits);
}

// These two give 0 for a source that is no float.
static uint64_t float_source(const LaneOperands *operands, const Opcode *opcode, unsigned source,
                             size_t lane) {
    ValueType type = opcode->types[SLOT_A + source];
    return type_is_float(type)
               ? source_bits(operands->sources[source][0], operands->sources[source][1], lane, type)
               : 0;
}

static double source_value(const LaneOperands *operands, const Opcode *opcode, unsigned source, size_t lane) {
    return value_of(float_source(operands, opcode, source, lane), opcode->types[SLOT_A + source]);
}

// The payload keeps its top bits.
static uint64_t convert_nan(uint64_t bits, FloatFormat from, FloatFormat to) {
    uint64_t payload = bits << (64 - from.fraction_bits) >> (64 - to.fraction_bits);
    return (bits & float_sign_bit(from) ? float_sign_bit(to) : 0) | float_infinity(to) |
           (payload ? payload : float_quiet_bit(to));
}

// The source that the opcode negates before it adds, or 3.
static unsigned negated_source(OpcodeId id) {
    return id == OP_v_sub_f16 || id == OP_v_sub_f32         ? 1
           : id == OP_v_subrev_f16 || id == OP_v_subrev_f32 ? 0
                                                            : 3;
}

// The opcodes with three sources multiply first, and an invalid product comes before the addend.
static uint64_t choose_nan(const LaneOperands *operands, const Opcode *opcode, size_t lane,
                           FloatFormat format) {
    for (unsigned i = 0; i < COUNT_OF(operands->sources); i++) {
        FloatFormat own = format_of(opcode->types[SLOT_A + i]);
        uint64_t bits = float_source(operands, opcode, i, lane);
        bool zero_wins = opcode->meaning == OP_v_fma_legacy_f32 || opcode->meaning == OP_v_mad_legacy_f32;
        double a = source_value(operands, opcode, 0, lane), b = source_value(operands, opcode, 1, lane);
        bool has_zero = type_is_float(opcode->types[SLOT_B]) && (a == 0 || b == 0);
        if (i < 2 && zero_wins && has_zero)
            continue;
        if (i == 2 && !zero_wins && has_zero && isnan(a * b))
            break;
        if (float_is_nan(bits, own))
            return convert_nan(i == negated_source(opcode->meaning) ? bits ^ float_sign_bit(own) : bits, own,
                               format);
    }
    return float_default_nan(format);
}

void valu_settle_nans(const LaneOperands *operands, const Opcode *opcode, uint64_t active) {
    ValueType type = opcode->types[SLOT_RESULT];
    FloatFormat format = format_of(type);
    uint64_t quiet = operands->mode & MODE_IEEE ? float_quiet_bit(format) : 0;
    FOR_ACTIVE_LANES(lane, active)
        if (float_is_nan(source_bits(&operands->result[0], &operands->result[1], lane, type), format))
            set_lane(operands->result, lane, choose_nan(operands, opcode, lane, format) | quiet, type);
}

// Before gfx12, omod is ignored in IEEE mode and where denormal results are kept.
static bool scales(const Wave *wave, const Operation *operation, ValueType type) {
    bool keeps_denormals = !(operation->flags & ALWAYS_SCALES) &&
                           mode_field(wave->mode, MODE_DENORMAL_SHIFT, type) & DENORMALS_OUT;
    return operation->alu.scale != 0 &&
           (wave->generation >= 12 || !(wave->mode & MODE_IEEE || keeps_denormals));
}

void valu_scale_and_clamp(Lanes result[2], const Wave *wave, const Operation *operation, ValueType type,
                          uint64_t active) {
    const uint32_t mode = wave->mode;
    bool is_scaled = scales(wave, operation, type);
    double least_normal = ldexp(1, 1 - format_of(type).bias);
    FOR_ACTIVE_LANES(lane, active) {
        uint64_t bits = source_bits(&result[0], &result[1], lane, type);
        double value = value_of(bits, type);
        if (isnan(value) && !(operation->alu.clamp && mode & MODE_DX10_CLAMP))
            continue;
        if (is_scaled && fabs(value) < least_normal) // -0 too
            value = 0;
        else if (is_scaled)
            value = fabs(value) < least_normal / operation->alu.scale ? copysign(0, value)
                                                                      : value * operation->alu.scale;
        if (operation->alu.clamp)
            value = value > 1 ? 1 : value > 0 ? value : 0;
        set_lane(result, lane,
                 type == TYPE_F64   ? BITS_F64(value)
                 : type == TYPE_F32 ? BITS_F32(value)
                                    : BITS_F16(value),
                 type);
    }
}

uint64_t valu_shuffle(const Lanes *words[2], Lanes spare[2], const Operand *source,
                      const LaneShuffle *shuffle, uint64_t exec) {
    uint64_t valid = 0, readable = shuffle->reads_inactive ? UINT64_MAX : exec;
    FOR_ACTIVE_LANES(i, exec)
        valid |= (uint64_t)(shuffle->source[i] >= 0 && readable >> shuffle->source[i] & 1) << i;
    for (unsigned word = 0; word < (type_bits(source->type) == 64 ? 2 : 1); word++) {
        Lanes moved = {{0}};
        FOR_ACTIVE_LANES(i, valid)
            moved.lane[i] = words[word]->lane[shuffle->source[i]];
        spare[word] = moved;
        words[word] = &spare[word];
    }
    return exec & shuffle->enabled & (shuffle->reads_zero ? UINT64_MAX : valid);
}

const Lanes *valu_widen(Lanes *to, const Lanes *halves, uint64_t active) {
    FOR_ACTIVE_LANES(lane, active) {
        uint32_t half = halves->lane[lane] & 0xffff;
        to->lane[lane] = float_is_nan(half, FORMAT_F16) ? (uint32_t)convert_nan(half, FORMAT_F16, FORMAT_F32)
                                                        : BITS_F32(half_to_double(half));
    }
    return to;
}

// Twice the result, which is a normal number. The other opcodes are exact where it matters.
static double doubled_result(const LaneOperands *operands, const Opcode *opcode, size_t lane) {
    double a = source_value(operands, opcode, 0, lane), b = source_value(operands, opcode, 1, lane),
           c = source_value(operands, opcode, 2, lane);
    double small = 2 * (fabs(a) < fabs(b) ? a : b), large = fabs(a) < fabs(b) ? b : a;
    switch (opcode->meaning) {
    case OP_v_mul_f32:
    case OP_v_mul_legacy_f32:
    case OP_v_fma_f32:
    case OP_v_fma_legacy_f32: return fmaf((float)small, (float)large, (float)(2 * c));
    case OP_v_mul_f64:
    case OP_v_fma_f64: return fma(small, large, 2 * c);
    case OP_v_cvt_f32_f64: return (float)(2 * a);
    case OP_v_ldexp_f32:
    case OP_v_ldexp_f64: return ldexp(a, (int32_t)operands->sources[1][0]->lane[lane] + 1);
    default: return INFINITY;
    }
}

void valu_flush_barely_normal(const LaneOperands *operands, const Opcode *opcode, uint64_t active) {
    ValueType type = opcode->types[SLOT_RESULT];
    FloatFormat format = format_of(type);
    FOR_ACTIVE_LANES(lane, active) {
        uint64_t bits = source_bits(&operands->result[0], &operands->result[1], lane, type);
        if ((bits & ~float_sign_bit(format)) == 1ULL << format.fraction_bits &&
            fabs(doubled_result(operands, opcode, lane)) < ldexp(2, 1 - format.bias))
            set_lane(operands->result, lane, bits & float_sign_bit(format), type);
    }
}

void valu_set_rounding(uint32_t rounding) {
    static const int host_modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    fesetround(host_modes[rounding]);
}
