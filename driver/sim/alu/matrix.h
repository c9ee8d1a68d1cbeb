// A matrix instruction computes D = A * B + C for one or more blocks, with the elements spread over a wave.
// Binding works out where each element lies, so one executor serves every unit.
#pragma once

#include "sim/wave.h"

// `bit` counts through a lane's registers, from the operand's first.
typedef struct {
    uint16_t bit;
    uint8_t lane;
    bool negate;
} Place;

// By their slots.
typedef enum { MATRIX_D, MATRIX_A, MATRIX_B, MATRIX_C, MATRIX_ROLES } MatrixRole;

enum { MOST_MATRIX_ELEMENTS = 2048, SCALED_RUN = 32 };

typedef struct MatrixProduct {
    unsigned blocks, m, n, k;
    bool is_sparse; // A holds two of each four elements of a row
    bool is_fnuz;
    unsigned first_index_bit; // of a sparse A's, in each lane
    Element types[MATRIX_ROLES];
    const Place *places[MATRIX_ROLES]; // by block, row and column
} MatrixProduct;

static inline unsigned matrix_rows(const MatrixProduct *product, MatrixRole role) {
    return role == MATRIX_B ? product->k : product->m;
}

static inline unsigned matrix_columns(const MatrixProduct *product, MatrixRole role) {
    return role == MATRIX_A ? product->k >> product->is_sparse : product->n;
}

static inline unsigned matrix_elements(const MatrixProduct *product, MatrixRole role) {
    return product->blocks * matrix_rows(product, role) * matrix_columns(product, role);
}

// `index` is the element's position in MatrixProduct.places.
Place matrix_place(const MatrixProduct *product, const MatrixModifiers *modifiers,
                   const DecodeSetting *setting, MatrixRole role, unsigned index);

Execute *matrix_executor(const DecodeSetting *setting);
