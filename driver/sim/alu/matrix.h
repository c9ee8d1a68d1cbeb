// A matrix instruction computes D = A * B + C for one or more blocks, with the elements spread over a wave.
// Binding works out where each element lies, so one executor serves MFMA and WMMA.
#pragma once

#include "sim/decode/instruction.h"

typedef enum {
    ELEMENT_F64,
    ELEMENT_F32,
    ELEMENT_XF32, // an f32 of which only 10 bits of the fraction count
    ELEMENT_F16,
    ELEMENT_BF16,
    ELEMENT_FP8,
    ELEMENT_BF8,
    ELEMENT_SIGNED,
    ELEMENT_UNSIGNED,
} ElementKind;

typedef struct {
    ElementKind kind;
    unsigned bits;
    bool is_fnuz; // of the 8-bit floats
} ElementType;

// `bit` counts through a lane's registers, from the operand's first.
typedef struct {
    uint16_t bit;
    uint8_t lane;
    bool negate;
} Place;

// In the order of the text, and of Instruction.operands.
typedef enum { MATRIX_D, MATRIX_A, MATRIX_B, MATRIX_C, MATRIX_ROLES } MatrixRole;

enum { MOST_MATRIX_ELEMENTS = 2048 };

typedef struct {
    unsigned blocks, m, n, k;
    ElementType types[MATRIX_ROLES];
    const Place *places[MATRIX_ROLES]; // by block, row and column
    bool absolute_c, saturates;
} MatrixProduct;

// What decides the places, besides the shape.
typedef struct {
    unsigned generation, lanes;
    unsigned cbsz, abid, blgp; // MFMA's broadcasts
    bool high_half;            // of the registers that hold gfx11's 16-bit C and D
} MatrixLayout;

static inline unsigned matrix_rows(const MatrixProduct *product, MatrixRole role) {
    return role == MATRIX_B ? product->k : product->m;
}

static inline unsigned matrix_columns(const MatrixProduct *product, MatrixRole role) {
    return role == MATRIX_A ? product->k : product->n;
}

static inline unsigned matrix_elements(const MatrixProduct *product, MatrixRole role) {
    return product->blocks * matrix_rows(product, role) * matrix_columns(product, role);
}

// `index` is the element's position in MatrixProduct.places.
Place matrix_place(const MatrixProduct *product, const MatrixLayout *layout, MatrixRole role, unsigned index);

// The instruction's row is a MatrixProduct.
Execute *matrix_executor(HostKind host);
