// The executor of isa/rows/convert.def.
#include "sim/alu/narrow_float.h"
#include "sim/alu/valu_modes.h"
#include "sim/decode/bind.h"

enum { MOST_ELEMENTS = 32 };

typedef struct {
    const Wave *wave;
    const Operation *operation;
    NarrowFormat to, from;
    size_t lane;
    const Lanes *shuffled; // the first source after DPP, or NULL
} Conversion;

static uint32_t read_word(const Conversion *conversion, Slot slot, unsigned word) {
    const Operand *operand = &conversion->operation->operands[slot];
    if (slot == SLOT_A && conversion->shuffled)
        return conversion->shuffled->lane[conversion->lane];
    return operand->kind == OPERAND_VGPR ? conversion->wave->v[operand->index + word].lane[conversion->lane]
                                         : (uint32_t)scalar_read(conversion->wave, operand);
}

static double flush_f32(double value, const Wave *wave, unsigned direction) {
    return wave->mode >> MODE_DENORMAL_SHIFT & direction ? value : zero_below(value, 0x1p-126);
}

static double read_element(const Conversion *conversion, unsigned element) {
    const Operation *operation = conversion->operation;
    unsigned sources = operation->opcode->convert.sources;
    Slot slot = SLOT_A + element % sources;
    unsigned bit = operation->convert.from_bit + element / sources * (unsigned)conversion->from.bits;
    uint64_t pair =
        read_word(conversion, slot, bit / 32) | (uint64_t)read_word(conversion, slot, bit / 32 + 1) << 32;
    double value = narrow_to_double((uint32_t)(pair >> bit % 32), conversion->from);
    if (conversion->from.bits <= 8) // which ignore modifiers
        return value;
    value = operation->operands[slot].absolute ? fabs(value) : value;
    value = operation->operands[slot].negate ? -value : value;
    return conversion->from.bits == 32 ? flush_f32(value, conversion->wave, DENORMALS_IN) : value;
}

// Only the operand's exponent counts.
static double read_scale(const Conversion *conversion) {
    if (!(conversion->operation->flags & SCALED))
        return 1;
    int exponent = (int)(read_word(conversion, SLOT_SCALE_A, 0) >> 23 & 0xff);
    return exponent == 0xff ? NAN : ldexp(1, exponent - 127);
}

// Adds the random fraction of a step, and cuts off the rest.
static double round_at_random(double value, NarrowFormat to, uint32_t random) {
    if (!isfinite(value))
        return value;
    int step = ilogb(fmax(fabs(value), ldexp(1, 1 - to.bias))) - to.fraction_bits;
    double steps = ldexp(fabs(value), -step), whole = floor(steps);
    return copysign(ldexp(whole + (steps - whole >= 1 - ldexp(random, -32)), step), value);
}

static uint32_t encode(const Conversion *conversion, double value, double scale, uint32_t random) {
    NarrowFormat to = conversion->to;
    if (isnan(value) && conversion->wave->generation >= 12) // whatever its sign and payload were
        return to.bits == 32 ? 0xffc00000 : to.specials == SPECIALS_IEEE ? 0xfe : 0xff;
    if (to.bits == 32)
        return narrow_of_double(flush_f32(value * scale, conversion->wave, DENORMALS_OUT), to, false);
    bool saturates = conversion->wave->mode & MODE_FP16_OVERFLOW && to.bias != NARROW_BF16.bias;
    if (saturates && isinf(value) && to.bits < 16)
        value = copysign(0x1p512, value);
    value = to.bits == 16 ? value * scale : value / scale;
    return narrow_of_double(conversion->operation->flags & STOCHASTIC ? round_at_random(value, to, random)
                                                                      : value,
                            to, saturates);
}

static void convert(Wave *wave, const Operation *operation, bool is_fnuz) {
    const Opcode *opcode = operation->opcode;
    Conversion conversion = {wave,
                             operation,
                             narrow_format(opcode->convert.to, is_fnuz),
                             narrow_format(opcode->convert.from, is_fnuz),
                             0,
                             NULL};
    uint64_t active = wave_exec(wave);
    Lanes spare[2];
    if (operation->convert.shuffle) {
        const Operand *source = &operation->operands[SLOT_A];
        const Lanes *words[2] = {&wave->v[source->index]};
        active = valu_shuffle(words, spare, source, operation->convert.shuffle, active);
        conversion.shuffled = words[0];
    }
    Lanes *result = &wave->v[operation->operands[SLOT_RESULT].index];
    FOR_ACTIVE_LANES(lane, active) {
        conversion.lane = lane;
        uint32_t codes[MOST_ELEMENTS], random = read_word(&conversion, SLOT_B, 0);
        double scale = read_scale(&conversion);
        for (unsigned i = 0; i < opcode->convert.count; i++, random = next_random(random))
            codes[i] = encode(&conversion, read_element(&conversion, i), scale, random);
        for (unsigned i = 0; i < opcode->convert.count; i++) {
            unsigned bit = operation->convert.to_bit + i * (unsigned)conversion.to.bits;
            uint64_t own = ((1ULL << conversion.to.bits) - 1) << bit % 32;
            uint64_t code = (uint64_t)codes[i] << bit % 32;
            for (unsigned word = bit / 32; own; word++, own >>= 32, code >>= 32)
                result[word].lane[lane] = (uint32_t)((result[word].lane[lane] & ~own) | code);
        }
    }
}

static void execute_fnuz(Wave *wave, const Instruction *instruction) {
    convert(wave, &instruction->operation, true);
}

static void execute_ocp(Wave *wave, const Instruction *instruction) {
    convert(wave, &instruction->operation, false);
}

Execute *convert_bind(Instruction *instruction, const DecodeSetting *setting) {
    (void)instruction;
    return setting->machine->fp8_is_fnuz ? execute_fnuz : execute_ocp;
}
