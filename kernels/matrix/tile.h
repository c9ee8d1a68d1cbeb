// What the GEMMs on matrix instructions share: C = alpha * op(A) * op(B) + beta * C, with A and B in half.
//
// Matrices are row-major and of any size, as in ../gemm.h. A work-group is one wave, and makes one 16 x 16
// tile of C. Launch a group for each tile: dimension 0 goes along N, and dimension 1 along M.
#pragma once

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#define TILE 16

// op(matrix), which is rows x columns.
typedef struct {
    __global const half *elements;
    uint transposed, rows, columns;
} Factor;

// Zero outside the matrix, so that tiles may hang over its edges.
static inline half element(Factor matrix, uint row, uint column) {
    if (row >= matrix.rows || column >= matrix.columns)
        return 0;
    return matrix.elements[matrix.transposed ? (size_t)column * matrix.rows + row
                                             : (size_t)row * matrix.columns + column];
}

// As in BLAS, C is not read when beta is zero, so it need not be initialised.
static inline void store(__global float *C, uint M, uint N, uint row, uint column, float product,
                         float beta) {
    if (row < M && column < N) {
        __global float *result = &C[(size_t)row * N + column];
        *result = beta == 0.0f ? product : product + beta * *result;
    }
}
