// Runs a matrix instruction. Elements are held in doubles, in which sums of small integers are exact too.
// All lanes take part whatever EXEC is, and the MODE register has no effect.

#include "sim/alu/integer_math.h"
#include "sim/alu/matrix.h"
#include "sim/alu/narrow_float.h"
#include "sim/wave.h"

INLINE double decode(uint64_t bits, ElementType type) {
    switch (type.kind) {
    case ELEMENT_F64: return double_of_bits(bits);
    case ELEMENT_F32: return float_of_bits((uint32_t)bits);
    case ELEMENT_XF32: return float_of_bits((uint32_t)bits & 0xffffe000);
    case ELEMENT_F16: return half_to_double((uint32_t)bits);
    case ELEMENT_BF16: return bf16_to_float((uint32_t)bits);
    case ELEMENT_FP8: return narrow_to_double((uint32_t)bits, type.is_fnuz ? NARROW_FP8_FNUZ : NARROW_FP8);
    case ELEMENT_BF8: return narrow_to_double((uint32_t)bits, type.is_fnuz ? NARROW_BF8_FNUZ : NARROW_BF8);
    case ELEMENT_SIGNED: return (double)sign_extend(bits, type.bits);
    default: return (double)(bits & low_bits(type.bits));
    }
}

INLINE uint64_t encode(double value, ElementType type, bool saturates) {
    switch (type.kind) {
    case ELEMENT_F64: return double_bits(value);
    case ELEMENT_F32: return float_bits((float)value);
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
    return word->lane[at.lane] >> at.bit % 32 | (bits == 64 ? (uint64_t)word[1].lane[at.lane] << 32 : 0);
}

INLINE void gather(double *values, const Wave *wave, const Instruction *instruction, MatrixRole role) {
    const MatrixProduct *product = instruction->row;
    ElementType type = product->types[role];
    for (unsigned i = 0, count = matrix_elements(product, role); i < count; i++) {
        Place at = product->places[role][i];
        double value = decode(read_element(wave, &instruction->operands[role], at, type.bits), type);
        value = role == MATRIX_C && product->absolute_c ? fabs(value) : value;
        values[i] = at.negate ? -value : value;
    }
}

INLINE void scatter(Wave *wave, const Instruction *instruction, const double *values) {
    const MatrixProduct *product = instruction->row;
    ElementType type = product->types[MATRIX_D];
    for (unsigned i = 0, count = matrix_elements(product, MATRIX_D); i < count; i++) {
        Place at = product->places[MATRIX_D][i];
        Lanes *word = &wave->v[instruction->operands[MATRIX_D].index + at.bit / 32];
        uint64_t bits = encode(values[i], type, product->saturates);
        uint32_t own = (uint32_t)low_bits(type.bits) << at.bit % 32;
        word->lane[at.lane] = (word->lane[at.lane] & ~own) | (uint32_t)bits << at.bit % 32;
        if (type.bits == 64)
            word[1].lane[at.lane] = (uint32_t)(bits >> 32);
    }
}

// f32 and f64 round after each fused step. Narrower factors are summed first, and rounded at the end.
INLINE void add_scaled_row(double *restrict sums, double a, const double *restrict b, unsigned count,
                           ElementKind kind) {
    for (unsigned j = 0; j < count; j++)
        sums[j] = kind == ELEMENT_F32   ? fmaf((float)a, (float)b[j], (float)sums[j])
                  : kind == ELEMENT_F64 ? fma(a, b[j], sums[j])
                                        : a * b[j] + sums[j];
}

INLINE void execute_matrix(Wave *wave, const Instruction *instruction) {
    const MatrixProduct *product = instruction->row;
    double a[MOST_MATRIX_ELEMENTS], b[MOST_MATRIX_ELEMENTS], sums[MOST_MATRIX_ELEMENTS];
    gather(a, wave, instruction, MATRIX_A);
    gather(b, wave, instruction, MATRIX_B);
    gather(sums, wave, instruction, MATRIX_C);
    size_t m = product->m, n = product->n, depth = product->k;
    for (size_t row = 0; row < product->blocks * m; row++)
        for (size_t k = 0; k < depth; k++)
            add_scaled_row(&sums[row * n], a[row * depth + k], &b[(row / m * depth + k) * n], product->n,
                           product->types[MATRIX_A].kind);
    scatter(wave, instruction, sums);
}

DEFINE_FOR_HOSTS(execute_matrix);

Execute *matrix_executor(HostKind host) {
    return execute_matrix_for[host];
}
