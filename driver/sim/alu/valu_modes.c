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

void valu_settle_nans(const LaneOperands *operands, const Opcode *opcode, uint64_t active) {
    ValueType type = opcode->types[SLOT_RESULT];
    FloatFormat format = format_of(type);
    FOR_ACTIVE_LANES(lane, active) {
        if (!float_is_nan(source_bits(&operands->result[0], &operands->result[1], lane, type), format))
            continue;
        uint64_t nan = float_default_nan(format);
        for (unsigned i = COUNT_OF(operands->sources); i-- > 0;) {
            uint64_t source = opcode->types[SLOT_A + i] == type
                                  ? source_bits(operands->sources[i][0], operands->sources[i][1], lane, type)
                                  : 0;
            nan = float_is_nan(source, format) ? source : nan;
        }
        set_lane(operands->result, lane, operands->mode & MODE_IEEE ? nan | float_quiet_bit(format) : nan,
                 type);
    }
}

// Before gfx12, omod is ignored in IEEE mode and where denormal results are kept.
static bool scales(const Wave *wave, const Operation *operation, ValueType type) {
    bool keeps_denormals =
        !(operation->flags & FLUSHES) && mode_field(wave->mode, MODE_DENORMAL_SHIFT, type) & DENORMALS_OUT;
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
        double value = type == TYPE_F64 ? AS_F64(bits) : type == TYPE_F32 ? AS_F32(bits) : AS_F16(bits);
        if (isnan(value) && !(operation->alu.clamp && mode & MODE_DX10_CLAMP))
            continue;
        if (is_scaled) // which also turns -0 into +0
            value = fabs(value * operation->alu.scale) < least_normal ? 0 : value * operation->alu.scale;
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
    FOR_ACTIVE_LANES(lane, active)
        to->lane[lane] = BITS_F32(half_to_double(halves->lane[lane]));
    return to;
}

void valu_narrow(Lanes *value, const Wave *wave, uint64_t active) {
    FOR_ACTIVE_LANES(lane, active)
        value->lane[lane] = half_in_mode(float_of_bits(value->lane[lane]), wave->mode);
}

void valu_set_rounding(uint32_t rounding) {
    static const int host_modes[] = {FE_TONEAREST, FE_UPWARD, FE_DOWNWARD, FE_TOWARDZERO};
    fesetround(host_modes[rounding]);
}
