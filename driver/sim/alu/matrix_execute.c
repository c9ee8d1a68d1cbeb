// Runs a matrix instruction. Elements are held in doubles, in which sums of small integers are exact too.
// All lanes take part whatever EXEC is, and the result is rounded to nearest whatever MODE is.
#include <float.h>

#include "sim/alu/matrix.h"
#include "sim/alu/narrow_float.h"

INLINE double decode(uint64_t bits, Element type, bool is_fnuz) {
    switch (type) {
    case ELEMENT_F64: return double_of_bits(bits);
    case ELEMENT_F32: return float_of_bits((uint32_t)bits);
    case ELEMENT_XF32: return float_of_bits((uint32_t)bits & 0xffffe000);
    case ELEMENT_F16: return half_to_double((uint32_t)bits);
    case ELEMENT_BF16: return bf16_to_float((uint32_t)bits);
    case ELEMENT_I32: return (int32_t)bits;
    case ELEMENT_I8: return (double)sign_extend(bits, 8);
    case ELEMENT_U8: return (double)(bits & 0xff);
    case ELEMENT_I4: return (double)sign_extend(bits, 4);
    case ELEMENT_U4: return (double)(bits & 0xf);
    default: return narrow_to_double((uint32_t)bits, narrow_format(type, is_fnuz));
    }
}

// No manual says which NaN comes out, so it is the default one, whatever the host gives.
INLINE uint64_t encode(double value, Element type, bool saturates) {
    value = isnan(value) ? double_of_bits(0xfff8000000000000) : value;
    switch (type) {
    case ELEMENT_F64: return double_bits(value);
    case ELEMENT_F32:
        return float_bits(
            (float)(saturates && isfinite(value) ? fmin(fmax(value, -FLT_MAX), FLT_MAX) : value));
    case ELEMENT_F16: return half_of_double(value);
    case ELEMENT_BF16: return bf16_of_float((float)value);
    default: return (uint32_t)(saturates ? saturate((int64_t)value, INT32_MIN, INT32_MAX) : (int64_t)value);
    }
}

// A constant stands for every element.
INLINE uint64_t read_element(const Wave *wave, const Operand *operand, Place at, unsigned bits) {
    if (operand->kind != OPERAND_VGPR)
        return scalar_read(wave, operand);
    const Lanes *word = &wave->v[operand->index + at.bit / 32];
    return (word->lane[at.lane] | (at.bit % 32 + bits > 32 ? (uint64_t)word[1].lane[at.lane] << 32 : 0)) >>
           at.bit % 32;
}

// What is smaller counts as zero. Only f32 factors follow MODE.
static double least_value(const Wave *wave, const MatrixProduct *product, MatrixRole role) {
    Element factor = product->types[MATRIX_A];
    bool is_factor = role == MATRIX_A || role == MATRIX_B;
    if (wave->mode & MODE_FLUSHES_PRODUCTS && (factor == ELEMENT_F16 || factor == ELEMENT_BF16))
        return is_factor && factor == ELEMENT_F16 ? 0x1p-14 : FLT_MIN;
    bool keeps = mode_field(wave->mode, MODE_DENORMAL_SHIFT, TYPE_F32) & DENORMALS_IN;
    return is_factor && factor == ELEMENT_F32 && !keeps ? FLT_MIN : 0;
}

INLINE void gather(double *values, const Wave *wave, const Instruction *instruction, MatrixRole role) {
    const MatrixProduct *product = instruction->product;
    const Operand *operand =
        &instruction->operation.operands[role == MATRIX_C && product->is_sparse ? MATRIX_D : role];
    Element type = product->types[role];
    double least = least_value(wave, product, role);
    bool is_absolute = role == MATRIX_C && instruction->operation.matrix.absolute_c;
    for (unsigned i = 0, count = matrix_elements(product, role), bits = element_bits(type); i < count; i++) {
        Place at = product->places[role][i];
        double value = decode(read_element(wave, operand, at, bits), type, product->is_fnuz);
        value = zero_below(is_absolute ? fabs(value) : value, least);
        values[i] = at.negate ? -value : value;
    }
}

// Each run of 32 along k has an exponent, in the lane that holds the same run of the 4-bit formats.
static void apply_scales(double *values, const Wave *wave, const Instruction *instruction, MatrixRole role) {
    const MatrixProduct *product = instruction->product;
    const Operand *scale = &instruction->operation.operands[role == MATRIX_A ? SLOT_SCALE_A : SLOT_SCALE_B];
    for (unsigned line = 0; line < product->m; line++) {
        for (unsigned run = 0; run < product->k / SCALED_RUN; run++) {
            uint64_t word =
                read_element(wave, scale, (Place){.lane = (uint8_t)(run * product->m + line)}, 32);
            int exponent = (int)(word >> 8 * (scale->part - PART_BYTE_0) & 0xff);
            double factor = exponent == 0xff ? NAN : ldexp(1, exponent - 127);
            for (unsigned k = run * SCALED_RUN; k < (run + 1) * SCALED_RUN; k++)
                values[role == MATRIX_A ? line * product->k + k : k * product->n + line] *= factor;
        }
    }
}

// Which row of B an element of a sparse A meets.
INLINE size_t sparse_depth(const Wave *wave, const Instruction *instruction, size_t element, size_t column) {
    const MatrixProduct *product = instruction->product;
    Place at = product->places[MATRIX_A][element];
    at.bit =
        (uint16_t)(product->first_index_bit + 2 * (at.bit / element_bits(product->types[MATRIX_A]))) % 32;
    return column / 2 * 4 + (read_element(wave, &instruction->operation.operands[SLOT_C], at, 2) & 3);
}

INLINE void scatter(Wave *wave, const Instruction *instruction, const double *values) {
    const MatrixProduct *product = instruction->product;
    const Operation *operation = &instruction->operation;
    Element type = product->types[MATRIX_D];
    // CDNA's sparse and f8f6f4 forms take FP16_OVFL for `clamp`.
    bool follows_mode =
        wave->generation == 9 && (product->is_sparse || operation->opcode->matrix.a == ELEMENT_F8F6F4);
    bool saturates = follows_mode && wave->mode & MODE_FP16_OVERFLOW;
    double least = least_value(wave, product, MATRIX_D);
    for (unsigned i = 0, count = matrix_elements(product, MATRIX_D), width = element_bits(type); i < count;
         i++) {
        Place at = product->places[MATRIX_D][i];
        Lanes *word = &wave->v[operation->operands[MATRIX_D].index + at.bit / 32];
        uint64_t bits = encode(zero_below(values[i], least), type, saturates);
        uint32_t own = (uint32_t)low_bits(width) << at.bit % 32;
        word->lane[at.lane] = (word->lane[at.lane] & ~own) | (uint32_t)bits << at.bit % 32;
        if (width == 64)
            word[1].lane[at.lane] = (uint32_t)(bits >> 32);
    }
}

// f32 and f64 round after each fused step. Narrower factors are summed first, and rounded at the end.
INLINE void add_scaled_row(double *restrict sums, double a, const double *restrict b, unsigned count,
                           Element type) {
    if (type == ELEMENT_F32)
        for (unsigned j = 0; j < count; j++)
            sums[j] = fmaf((float)a, (float)b[j], (float)sums[j]);
    else if (type == ELEMENT_F64)
        for (unsigned j = 0; j < count; j++)
            sums[j] = fma(a, b[j], sums[j]);
    else
        for (unsigned j = 0; j < count; j++)
            sums[j] += a * b[j];
}

// Integer sums with `clamp` saturate in steps: after each 16 bits of a lane's factors on gfx11, and on gfx12
// after those of each half of 32 lanes.
static unsigned step_of(const Wave *wave, Place at) {
    return wave->generation == 11 ? at.bit / 16U : at.lane / 16U % 2;
}

INLINE void add_products(double *sums, const double *a, const double *b, const Wave *wave,
                         const Instruction *instruction, const unsigned *step) {
    const MatrixProduct *product = instruction->product;
    size_t m = product->m, n = product->n, columns = matrix_columns(product, MATRIX_A);
    for (size_t row = 0; row < product->blocks * m; row++) {
        for (size_t column = 0; column < columns; column++) {
            size_t element = row * columns + column;
            size_t k = product->is_sparse ? sparse_depth(wave, instruction, element, column) : column;
            if (!step || step_of(wave, product->places[MATRIX_A][element]) == *step)
                add_scaled_row(&sums[row * n], a[element], &b[(row / m * product->k + k) * n], product->n,
                               product->types[MATRIX_A]);
        }
    }
}

static void add_saturating(double *sums, const double *a, const double *b, const Wave *wave,
                           const Instruction *instruction) {
    enum { MOST_STEPS = 8 };
    for (unsigned step = 0; step < (wave->generation == 11 ? MOST_STEPS : 2); step++) {
        add_products(sums, a, b, wave, instruction, &step);
        for (unsigned i = 0; i < matrix_elements(instruction->product, MATRIX_D); i++)
            sums[i] = LESSER(GREATER(sums[i], INT32_MIN), INT32_MAX);
    }
}

INLINE void execute_matrix(Wave *wave, const Instruction *instruction, unsigned blocks) {
    (void)blocks;
    double a[MOST_MATRIX_ELEMENTS], b[MOST_MATRIX_ELEMENTS], sums[MOST_MATRIX_ELEMENTS];
    gather(a, wave, instruction, MATRIX_A);
    gather(b, wave, instruction, MATRIX_B);
    gather(sums, wave, instruction, MATRIX_C);
    if (instruction->operation.flags & SCALED) {
        apply_scales(a, wave, instruction, MATRIX_A);
        apply_scales(b, wave, instruction, MATRIX_B);
    }
    if (instruction->operation.matrix.saturates)
        add_saturating(sums, a, b, wave, instruction);
    else
        add_products(sums, a, b, wave, instruction, NULL);
    scatter(wave, instruction, sums);
}

DEFINE_EXECUTORS(execute_matrix);

Execute *matrix_executor(const DecodeSetting *setting) {
    return execute_matrix_for[variant_for(setting)];
}
