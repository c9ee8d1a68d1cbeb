#include "isa/text/syntax.h"

#include "base/half.h"
#include "base/text.h"
#include <stdlib.h>

enum { MOST_REGISTERS = 32 };

#define SGPR(number, registers)                                                                              \
    { .kind = OPERAND_SGPR, .index = (number), .count = (registers) }
#define APERTURE(high, low)                                                                                  \
    { .kind = OPERAND_CONSTANT, .value = (uint64_t)(high) << 32 | (low) }

static const struct {
    const char *name;
    Operand operand;
} named_operands[] = {
    {"off", {.kind = OPERAND_NONE}},
    {"null", {.kind = OPERAND_NONE}},
    {"vcc", SGPR(SGPR_VCC, 2)},
    {"vcc_lo", SGPR(SGPR_VCC, 1)},
    {"vcc_hi", SGPR(SGPR_VCC + 1, 1)},
    {"exec", SGPR(SGPR_EXEC, 2)},
    {"exec_lo", SGPR(SGPR_EXEC, 1)},
    {"exec_hi", SGPR(SGPR_EXEC + 1, 1)},
    {"m0", SGPR(SGPR_M0, 1)},
    {"flat_scratch", SGPR(102, 2)},
    {"flat_scratch_lo", SGPR(102, 1)},
    {"flat_scratch_hi", SGPR(103, 1)},
    {"xnack_mask", SGPR(104, 2)},
    {"xnack_mask_lo", SGPR(104, 1)},
    {"xnack_mask_hi", SGPR(105, 1)},
    {"src_scc", {.kind = OPERAND_SCC}},
    {"src_vccz", {.kind = OPERAND_VCC_IS_ZERO}},
    {"src_execz", {.kind = OPERAND_EXEC_IS_ZERO}},
    {"src_shared_base", APERTURE(SIM_SHARED_APERTURE, 0)},
    {"src_shared_limit", APERTURE(SIM_SHARED_APERTURE, UINT32_MAX)},
    {"src_private_base", APERTURE(SIM_PRIVATE_APERTURE, 0)},
    {"src_private_limit", APERTURE(SIM_PRIVATE_APERTURE, UINT32_MAX)},
};

static const struct {
    const char *prefix;
    OperandKind kind;
    unsigned first, count;
} register_files[] = {{"s", OPERAND_SGPR, 0, SGPR_VCC},
                      {"v", OPERAND_VGPR, 0, FIRST_AGPR},
                      {"a", OPERAND_VGPR, FIRST_AGPR, VGPR_COUNT - FIRST_AGPR},
                      {"ttmp", OPERAND_SGPR, FIRST_TTMP, 16}};

static const struct {
    const char *name;
    int value;
} named_values[] = {{"DWORD", PART_DWORD},         {"BYTE_0", PART_BYTE_0},   {"BYTE_1", PART_BYTE_1},
                    {"BYTE_2", PART_BYTE_2},       {"BYTE_3", PART_BYTE_3},   {"WORD_0", PART_WORD_0},
                    {"WORD_1", PART_WORD_1},       {"UNUSED_PAD", REST_ZERO}, {"UNUSED_SEXT", REST_SIGN},
                    {"UNUSED_PRESERVE", REST_KEEP}};

// "7" or "[4:7]".
static bool parse_range(unsigned long *first, unsigned long *last, const char *text) {
    bool bracketed = *text == '[';
    char *end;
    if (!is_digit(text[bracketed]))
        return false;
    *first = *last = strtoul(text + bracketed, &end, 10);
    if (bracketed && *end == ':')
        *last = strtoul(end + 1, &end, 10);
    return text_equal(end, bracketed ? "]" : "") && *first <= *last && *last - *first < MOST_REGISTERS;
}

static bool parse_register(Operand *operand, const char *text) {
    for (size_t i = 0; i < COUNT_OF(register_files); i++) {
        const char *rest = text_after(text, register_files[i].prefix);
        unsigned long first, last;
        if (rest && parse_range(&first, &last, rest) && last < register_files[i].count) {
            *operand = (Operand){.kind = (uint8_t)register_files[i].kind,
                                 .index = (uint16_t)(register_files[i].first + first),
                                 .count = (uint8_t)(last - first + 1)};
            return true;
        }
    }
    for (size_t i = 0; i < COUNT_OF(named_operands); i++) {
        if (text_equal(text, named_operands[i].name)) {
            *operand = named_operands[i].operand;
            return true;
        }
    }
    return false;
}

static bool parse_integer(int64_t *value, const char *text) {
    char *end;
    *value = (int64_t)strtoull(text, &end, 0);
    return is_digit(text[*text == '-']) && !*end;
}

// The hardware has only these, which spares us strtod and its locale.
static bool parse_real(Operand *operand, const char *text) {
    static const struct {
        const char *start;
        double value;
    } reals[] = {{"0.5", 0.5}, {"1.0", 1}, {"2.0", 2}, {"4.0", 4}, {"0.1591", ONE_OVER_TWO_PI}};
    bool negative = *text == '-';
    for (size_t i = 0; i < COUNT_OF(reals); i++) {
        if (text_starts_with(text + negative, reals[i].start)) {
            *operand = (Operand){.kind = OPERAND_REAL,
                                 .value = double_bits(negative ? -reals[i].value : reals[i].value)};
            return true;
        }
    }
    return false;
}

static bool parse_number(Operand *operand, const char *text) {
    int64_t value;
    if (!parse_integer(&value, text))
        return parse_real(operand, text);
    *operand = (Operand){.kind = text_starts_with(text, "0x") ? OPERAND_LITERAL : OPERAND_CONSTANT,
                         .value = (uint64_t)value};
    return true;
}

// Cuts `open` and the last character off a token that begins so.
static char *unwrap(char *text, const char *open) {
    size_t length = strlen(text);
    if (!text_starts_with(text, open) || length <= strlen(open))
        return NULL;
    text[length - 1] = '\0';
    return text + strlen(open);
}

// "v7.l" or "v7.h".
static bool parse_half_register(Operand *operand, char *text) {
    bool is_high = text_ends_with(text, ".h");
    if (*text != 'v' || (!is_high && !text_ends_with(text, ".l")))
        return false;
    text[strlen(text) - strlen(".h")] = '\0';
    if (!parse_register(operand, text))
        return false;
    operand->part = is_high ? PART_WORD_1 : PART_DWORD;
    return true;
}

static bool parse_operand(Operand *operand, char *text) {
    if (parse_register(operand, text) || parse_half_register(operand, text) || parse_number(operand, text))
        return true;
    // These stand for a field of the encoding, which the executor reads there.
    if (text_starts_with(text, "hwreg(") || text_starts_with(text, "gpr_idx(")) {
        *operand = (Operand){.kind = OPERAND_CONSTANT};
        return true;
    }
    char *inner;
    if ((inner = *text == '-' ? text + 1 : unwrap(text, "neg(")))
        return parse_operand(operand, inner) && (operand->negate = true);
    if ((inner = unwrap(text, "|")) || (inner = unwrap(text, "abs(")))
        return parse_operand(operand, inner) && (operand->absolute = true);
    if ((inner = unwrap(text, "sext(")))
        return parse_operand(operand, inner) && (operand->sign_extend = true);
    return (inner = unwrap(text, "lit(")) && parse_operand(operand, inner);
}

// "[0,1,1]"
static bool parse_list(int64_t *value, const char *text, int bits_each) {
    *value = 0;
    for (int shift = 0; shift < 32 && (*text == '[' || *text == ',') && is_digit(text[1]);
         text += 2, shift += bits_each)
        *value |= (int64_t)(text[1] - '0') << shift;
    return text_equal(text, "]");
}

static bool parse_modifier(Modifier *modifier, const char *text) {
    size_t length = strcspn(text, ":");
    if (length >= sizeof modifier->name)
        return false;
    *modifier = (Modifier){0};
    memcpy(modifier->name, text, length);
    const char *value = text + length + 1;
    // The values of these are read from the encoding, or do not matter.
    if (!text[length] || text_starts_with(value, "swizzle(") || text_equal(modifier->name, "scope") ||
        text_equal(modifier->name, "dim") || text_equal(modifier->name, "format"))
        return true;
    if (text_equal(modifier->name,
                   "th")) { // of a cache policy, all that matters is whether an atomic returns
        modifier->value = text_ends_with(value, "RETURN");
        return true;
    }
    for (size_t i = 0; i < COUNT_OF(named_values); i++) {
        if (text_equal(value, named_values[i].name)) {
            modifier->value = named_values[i].value;
            return true;
        }
    }
    return parse_integer(&modifier->value, value) ||
           parse_list(&modifier->value, value,
                      text_equal(modifier->name, "dpp8")        ? 3
                      : text_equal(modifier->name, "quad_perm") ? 2
                                                                : 1);
}

// Up to a space or a comma outside brackets.
static size_t token_length(const char *text) {
    size_t length = 0;
    for (int depth = 0; text[length] && (depth > 0 || !strchr(" \t,", text[length])); length++)
        depth += (text[length] == '(' || text[length] == '[') - (text[length] == ')' || text[length] == ']');
    return length;
}

static bool parse_register_list(Syntax *syntax, Operand *operand, char *text) {
    char *rest = unwrap(text, "["), *saved = NULL;
    for (char *item = rest ? strtok_r(rest, ", ", &saved) : NULL; item; item = strtok_r(NULL, ", ", &saved)) {
        if (!parse_register(operand, item))
            return false;
        syntax->listed_words += operand->count;
    }
    *operand = (Operand){0};
    return rest != NULL;
}

static bool add_token(Syntax *syntax, const char *text, size_t length) {
    char token[LONGEST_TOKEN] = {0};
    char for_operand[LONGEST_TOKEN];
    if (length >= sizeof token)
        return false;
    memcpy(token, text, length);
    memcpy(for_operand, token, sizeof token);
    Operand operand;
    // Operands come first: a16 is a modifier too.
    if (syntax->modifier_count == 0 && (*token == '[' ? parse_register_list(syntax, &operand, for_operand)
                                                      : parse_operand(&operand, for_operand))) {
        if (syntax->operand_count == MOST_OPERANDS)
            return false;
        syntax->operands[syntax->operand_count++] = operand;
        return true;
    }
    return syntax->modifier_count < MOST_MODIFIERS &&
           parse_modifier(&syntax->modifiers[syntax->modifier_count++], token);
}

bool syntax_parse(Syntax *syntax, const char *text) {
    static const char *const encodings[] = {"_dpp", "_sdwa", "_e32", "_e64"};
    *syntax = (Syntax){0};
    size_t length = token_length(text);
    if (length >= sizeof syntax->name)
        return false;
    memcpy(syntax->name, text, length);
    for (size_t i = 0; i < COUNT_OF(encodings); i++)
        if (text_ends_with(syntax->name, encodings[i]))
            syntax->name[strlen(syntax->name) - strlen(encodings[i])] = '\0';
    for (text += length; *(text += strspn(text, " \t,")); text += length) {
        length = token_length(text);
        if (!add_token(syntax, text, length)) {
            memcpy(syntax->unknown_token, text, length < LONGEST_TOKEN ? length : LONGEST_TOKEN - 1);
            return false;
        }
    }
    return true;
}

bool syntax_take(int64_t *value, Syntax *syntax, const char *name) {
    for (unsigned i = 0; i < syntax->modifier_count; i++) {
        if (text_equal(syntax->modifiers[i].name, name)) {
            syntax->modifiers[i].understood = true;
            if (value)
                *value = syntax->modifiers[i].value;
            return true;
        }
    }
    return false;
}

int64_t syntax_take_or(Syntax *syntax, const char *name, int64_t absent) {
    syntax_take(&absent, syntax, name);
    return absent;
}

// Integer opcodes get the bits of the f32, even 16-bit ones.
static uint64_t real_bits(double real, ValueType type) {
    if (type == TYPE_F16 || type == TYPE_H16 || type == TYPE_F16X2)
        return half_of_double(real);
    if (type == TYPE_BF16 || type == TYPE_BF16X2)
        return float_bits((float)real) >> 16;
    return type_bits(type) == 64 ? double_bits(real) : float_bits((float)real);
}

void operand_settle(Operand *operand, ValueType type) {
    if (operand->kind == OPERAND_REAL) {
        operand->value = real_bits(double_of_bits(operand->value), type);
    } else if (operand->kind == OPERAND_LITERAL && operand->value <= UINT32_MAX) {
        // A literal has 32 bits: the upper half of a double, or an integer to be extended.
        if (type == TYPE_F64)
            operand->value <<= 32;
        else if (type == TYPE_I64)
            operand->value = (uint64_t)(int32_t)operand->value;
    }
    if (operand->kind == OPERAND_REAL || operand->kind == OPERAND_LITERAL)
        operand->kind = OPERAND_CONSTANT;
}
