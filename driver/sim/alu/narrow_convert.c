// Conversions to and from the floats of 8, 6 and 4 bits. The name says all that one does:
//
//     v_cvt_[scalef32_][pk_|pk32_|2xpk16_]TO_FROM

#include "base/text.h"
#include "sim/alu/narrow_float.h"
#include "sim/decode/bind.h"
#include "sim/wave.h"

#define NARROW_F32 ((NarrowFormat){32, 23, 127, SPECIALS_IEEE})

enum { MOST_ELEMENTS = 32 };

typedef struct {
    NarrowFormat to, from;
    unsigned count;   // of elements
    unsigned sources; // which take turns to give an element; the scale comes after them
    bool is_scaled;
    unsigned to_bit, from_bit; // where the first element starts
} Conversion;

static uint32_t read_word(const Wave *wave, const Operand *operand, unsigned word, size_t lane) {
    return operand->kind == OPERAND_VGPR ? wave->v[operand->index + word].lane[lane]
                                         : (uint32_t)scalar_read(wave, operand);
}

static double flush_f32(double value, const Wave *wave, unsigned direction) {
    return wave->mode >> MODE_DENORMAL_SHIFT & direction || !(fabs(value) < 0x1p-126) ? value
                                                                                      : copysign(0, value);
}

static double read_element(const Wave *wave, const Instruction *instruction, unsigned element, size_t lane) {
    const Conversion *conversion = instruction->row;
    const Operand *source = &instruction->operands[1 + element % conversion->sources];
    unsigned bit = conversion->from_bit + element / conversion->sources * (unsigned)conversion->from.bits;
    uint64_t pair =
        read_word(wave, source, bit / 32, lane) | (uint64_t)read_word(wave, source, bit / 32 + 1, lane) << 32;
    double value = narrow_to_double((uint32_t)(pair >> bit % 32), conversion->from);
    if (conversion->from.bits <= 8) // which ignore modifiers
        return value;
    value = source->absolute ? fabs(value) : value;
    value = source->negate ? -value : value;
    return conversion->from.bits == 32 ? flush_f32(value, wave, DENORMALS_IN) : value;
}

// Only the operand's exponent counts.
static double read_scale(const Wave *wave, const Instruction *instruction, size_t lane) {
    const Conversion *conversion = instruction->row;
    if (!conversion->is_scaled)
        return 1;
    int exponent =
        (int)(read_word(wave, &instruction->operands[1 + conversion->sources], 0, lane) >> 23 & 0xff);
    return exponent == 0xff ? NAN : ldexp(1, exponent - 127);
}

static uint32_t encode(double value, double scale, NarrowFormat to, const Wave *wave) {
    if (to.bits == 32)
        return narrow_of_double(flush_f32(value * scale, wave, DENORMALS_OUT), to, false);
    bool saturates = wave->mode & MODE_FP16_OVERFLOW;
    if (to.bits == 16)
        return narrow_of_double(value * scale, to, saturates && to.bias == NARROW_F16.bias);
    if (saturates && isinf(value))
        value = copysign(0x1p512, value);
    return narrow_of_double(value / scale, to, saturates);
}

static void convert(Wave *wave, const Instruction *instruction) {
    const Conversion *conversion = instruction->row;
    Lanes *result = &wave->v[instruction->operands[0].index];
    FOR_ACTIVE_LANES(lane, wave_exec(wave)) {
        uint32_t codes[MOST_ELEMENTS];
        double scale = read_scale(wave, instruction, lane);
        for (unsigned i = 0; i < conversion->count; i++)
            codes[i] = encode(read_element(wave, instruction, i, lane), scale, conversion->to, wave);
        for (unsigned i = 0; i < conversion->count; i++) {
            unsigned bit = conversion->to_bit + i * (unsigned)conversion->to.bits;
            uint64_t own = ((1ULL << conversion->to.bits) - 1) << bit % 32;
            uint64_t code = (uint64_t)codes[i] << bit % 32;
            for (unsigned word = bit / 32; own; word++, own >>= 32, code >>= 32)
                result[word].lane[lane] = (uint32_t)((result[word].lane[lane] & ~own) | code);
        }
    }
}

static bool take_word(const char **name, const char *word) {
    const char *rest = text_after(*name, word);
    if (rest)
        *name = rest + (*rest == '_');
    return rest != NULL;
}

static bool take_format(NarrowFormat *format, const char **name, bool fnuz) {
    const struct {
        const char *name;
        NarrowFormat format;
    } formats[] = {{"f32", NARROW_F32},
                   {"f16", NARROW_F16},
                   {"bf16", NARROW_BF16},
                   {"fp8", fnuz ? NARROW_FP8_FNUZ : NARROW_FP8},
                   {"bf8", fnuz ? NARROW_BF8_FNUZ : NARROW_BF8},
                   {"fp6", NARROW_FP6},
                   {"bf6", NARROW_BF6},
                   {"fp4", NARROW_FP4}};
    for (size_t i = 0; i < COUNT_OF(formats); i++) {
        if (take_word(name, formats[i].name)) {
            *format = formats[i].format;
            return true;
        }
    }
    return false;
}

static bool parse_name(Conversion *conversion, const char *name, bool fnuz) {
    if (!take_word(&name, "v_cvt"))
        return false;
    conversion->is_scaled = take_word(&name, "scalef32");
    bool interleaves = take_word(&name, "2xpk16");
    conversion->count = interleaves || take_word(&name, "pk32") ? MOST_ELEMENTS
                        : take_word(&name, "pk")                ? 2
                                                                : 1;
    if (!take_format(&conversion->to, &name, fnuz) || !take_format(&conversion->from, &name, fnuz) || *name)
        return false;
    conversion->sources = interleaves || (conversion->count == 2 && conversion->from.bits == 32) ? 2 : 1;
    return conversion->to.bits <= 8 || conversion->from.bits <= 8;
}

static unsigned first_bit(int64_t part) {
    return (unsigned)(part == PART_DWORD    ? 0
                      : part >= PART_WORD_0 ? 16 * (part - PART_WORD_0)
                                            : 8 * (part - PART_BYTE_0));
}

// Elements that fill only a byte or a half of a register lie where a modifier says.
static void take_positions(Conversion *conversion, Syntax *syntax) {
    unsigned read = conversion->count * (unsigned)conversion->from.bits;
    unsigned written = conversion->count * (unsigned)conversion->to.bits;
    bool has_op_sel = conversion->is_scaled || conversion->count > 1;
    unsigned op_sel = has_op_sel ? (unsigned)syntax_take_or(syntax, "op_sel", 0) : 0;
    if (read < 32)
        conversion->from_bit = (read * (op_sel | (unsigned)syntax_take_or(syntax, "byte_sel", 0)) % 32) |
                               first_bit(syntax_take_or(syntax, "src0_sel", syntax->operands[1].part));
    if (written < 32)
        conversion->to_bit = (written * (op_sel >> (written == 8 ? 2 : syntax->operand_count - 1)) % 32) |
                             first_bit(syntax->operands[0].part);
}

bool narrow_convert_bind(Binding *binding) {
    Syntax *syntax = &binding->syntax;
    Conversion parsed = {0};
    if (!parse_name(&parsed, syntax->name, binding->machine->fp8_is_fnuz) ||
        syntax->operand_count != 1 + parsed.sources + parsed.is_scaled ||
        syntax->operands[0].kind != OPERAND_VGPR ||
        (parsed.from.bits != 32 && syntax->operands[1].kind == OPERAND_REAL))
        return false;
    Conversion *conversion = arena_alloc(binding->arena, 1, sizeof *conversion);
    if (!conversion)
        return false;
    *conversion = parsed;
    take_positions(conversion, syntax);
    binding_take_operands(binding);
    binding->instruction->row = conversion;
    binding->instruction->execute = convert;
    binding->instruction->instruction_class = CLASS_VECTOR_ALU;
    return true;
}
