// From an MFMA or WMMA instruction's text to a MatrixProduct. The name gives the types and the shape:
// v_mfma_f32_32x32x4f16, its later spelling v_mfma_f32_32x32x4_2b_f16, or v_wmma_i32_16x16x16_iu8.

#include "base/text.h"
#include "sim/alu/integer_math.h"
#include "sim/alu/matrix.h"
#include "sim/decode/bind.h"

#include <stdio.h>

typedef struct {
    const char *name;
    unsigned bits;
    ElementKind kind, kind_of_b;
} TypeRow;

// clang-format off
#define SAME(kind) kind, kind
static const TypeRow type_rows[] = {
    {"f64", 64, SAME(ELEMENT_F64)},     {"f32", 32, SAME(ELEMENT_F32)},   {"xf32", 32, SAME(ELEMENT_XF32)},
    {"f16", 16, SAME(ELEMENT_F16)},     {"bf16", 16, SAME(ELEMENT_BF16)}, {"bf16_1k", 16, SAME(ELEMENT_BF16)},
    {"i32", 32, SAME(ELEMENT_SIGNED)},  {"i8", 8, SAME(ELEMENT_SIGNED)},
    {"iu8", 8, SAME(ELEMENT_UNSIGNED)}, {"iu4", 4, SAME(ELEMENT_UNSIGNED)},
    {"fp8_fp8", 8, SAME(ELEMENT_FP8)},  {"fp8_bf8", 8, ELEMENT_FP8, ELEMENT_BF8},
    {"bf8_bf8", 8, SAME(ELEMENT_BF8)},  {"bf8_fp8", 8, ELEMENT_BF8, ELEMENT_FP8},
};
// clang-format on

// Bit i of each is for source i. They negate the elements in the low and the high half of a register.
typedef struct {
    unsigned low, high;
} Negation;

// Reads a number, and the separator after it if that is there.
static unsigned take_size(const char **text, char separator) {
    unsigned size = 0;
    for (; is_digit(**text) && size <= LANES; ++*text)
        size = size * 10 + (unsigned)(**text - '0');
    *text += **text == separator;
    return size;
}

// `text` is the name after "v_mfma_" or "v_wmma_".
static bool parse_name(MatrixProduct *product, const char *text, bool is_fnuz) {
    char sum_name[LONGEST_NAME];
    size_t length = strcspn(text, "_");
    snprintf(sum_name, sizeof sum_name, "%.*s", (int)length, text);
    text += length + (text[length] == '_');
    product->m = take_size(&text, 'x');
    product->n = take_size(&text, 'x');
    product->k = take_size(&text, '_');
    // Only the later spelling has the number of blocks, so that comes from the size of D.
    if (is_digit(*text) && strchr(text, '_'))
        text = strchr(text, '_') + 1;
    const TypeRow *sum = FIND_ROW(type_rows, sum_name), *factor = FIND_ROW(type_rows, text);
    if (!sum || !factor)
        return false;
    product->types[MATRIX_A] = (ElementType){factor->kind, factor->bits, is_fnuz};
    product->types[MATRIX_B] = (ElementType){factor->kind_of_b, factor->bits, is_fnuz};
    product->types[MATRIX_C] = product->types[MATRIX_D] = (ElementType){.kind = sum->kind, .bits = sum->bits};
    return product->m >= 4 && product->m <= 32 && product->m == product->n && product->k > 0;
}

static Negation take_mfma_form(MatrixProduct *product, MatrixLayout *layout, Syntax *syntax) {
    product->blocks = syntax->operands[MATRIX_D].count * 32U * LANES /
                      (product->m * product->n * product->types[MATRIX_D].bits);
    layout->cbsz = syntax_take_or(syntax, "cbsz", 0) & 7;
    layout->abid = syntax_take_or(syntax, "abid", 0) & 15;
    layout->blgp = syntax_take_or(syntax, "blgp", 0) & 7;
    if (product->types[MATRIX_D].kind == ELEMENT_F64)
        layout->cbsz = 0; // f64 has no broadcast of A
    return (Negation){.low = (unsigned)syntax_take_or(syntax, "neg", 0)};
}

static Negation take_wmma_form(MatrixProduct *product, MatrixLayout *layout, Syntax *syntax) {
    product->blocks = layout->generation == 11 ? layout->lanes / product->n : 1; // see gfx11_factor
    if (product->blocks > 1)
        product->m /= product->blocks;
    layout->high_half = syntax_take_or(syntax, "op_sel", 0) >> 2 & 1;
    syntax_take(NULL, syntax, "op_sel_hi");
    unsigned low = (unsigned)syntax_take_or(syntax, "neg_lo", 0);
    unsigned high = (unsigned)syntax_take_or(syntax, "neg_hi", 0);
    if (product->types[MATRIX_D].kind != ELEMENT_SIGNED) {
        product->absolute_c = high & 4;
        return (Negation){low, (high & 3) | (low & 4)};
    }
    // For integers, the same bits say which factors have a sign.
    product->types[MATRIX_A].kind = low & 1 ? ELEMENT_SIGNED : ELEMENT_UNSIGNED;
    product->types[MATRIX_B].kind = low & 2 ? ELEMENT_SIGNED : ELEMENT_UNSIGNED;
    product->saturates = syntax_take(NULL, syntax, "clamp");
    return (Negation){0};
}

static void settle_constant(Operand *operand, ElementType type) {
    if (type.kind == ELEMENT_BF16)
        operand_settle_bf16(operand);
    else
        operand_settle(operand, type.bits == 64 ? TYPE_F64 : type.bits == 32 ? TYPE_F32 : TYPE_F16);
}

// The places also tell how many registers the operand has in a wave of this size.
static bool bind_operand(Binding *binding, MatrixProduct *product, const MatrixLayout *layout,
                         MatrixRole role, Negation negation) {
    unsigned count = matrix_elements(product, role);
    Place *places = count > 0 && count <= MOST_MATRIX_ELEMENTS
                        ? arena_alloc(binding->arena, count, sizeof *places)
                        : NULL;
    if (!places)
        return false;
    unsigned end = 0;
    for (unsigned i = 0; i < count; i++) {
        places[i] = matrix_place(product, layout, role, i);
        unsigned negated = places[i].bit % 32 < 16 ? negation.low : negation.high;
        places[i].negate = role != MATRIX_D && negated >> (role - MATRIX_A) & 1;
        end = GREATER(end, places[i].bit + product->types[role].bits);
    }
    product->places[role] = places;
    Operand *operand = &binding->instruction->operands[role];
    *operand = binding->syntax.operands[role];
    settle_constant(operand, product->types[role]);
    if (operand->kind != OPERAND_VGPR)
        return role != MATRIX_D;
    operand->count = (uint8_t)((end + 31) / 32);
    return operand->index + (end + 31) / 32 <= VGPR_COUNT;
}

bool matrix_bind(Binding *binding) {
    Syntax *syntax = &binding->syntax;
    MatrixLayout layout = {.generation = binding->machine->generation, .lanes = binding->lanes};
    bool is_mfma = layout.generation == 9;
    const char *rest = text_after(syntax->name, is_mfma ? "v_mfma_" : "v_wmma_");
    MatrixProduct *product = rest ? arena_alloc(binding->arena, 1, sizeof *product) : NULL;
    if (!product || !parse_name(product, rest, binding->machine->fp8_is_fnuz) ||
        syntax->operand_count != MATRIX_ROLES || (!is_mfma && product->k < 16))
        return false;
    Negation negation = (is_mfma ? take_mfma_form : take_wmma_form)(product, &layout, syntax);
    for (MatrixRole role = MATRIX_D; role < MATRIX_ROLES; role++)
        if (!bind_operand(binding, product, &layout, role, negation))
            return false;
    binding->instruction->row = product;
    binding->instruction->execute = matrix_executor(binding->machine->host);
    binding->instruction->instruction_class = CLASS_VECTOR_ALU;
    return true;
}
