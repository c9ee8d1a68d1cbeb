// One work-group's share of C = alpha * op(A) * op(B) + beta * C, for OpenCL C and HIP.
//
// Matrices are row-major and of any size: op(A) is M x K, op(B) is K x N and C is M x N. op transposes its
// matrix when the flag for it is not zero. Work-groups are TILE x TILE, and the first two global sizes are
// N and M, rounded up to multiples of TILE.
#pragma once

#ifndef TILE
#define TILE 16
#endif

#ifdef __HIP__
#include <hip/hip_runtime.h>
#define FUNCTION static __device__ inline
#define GLOBAL
#define LOCAL
#define LOCAL_X threadIdx.x
#define LOCAL_Y threadIdx.y
#define GROUP_X blockIdx.x
#define GROUP_Y blockIdx.y
#define BARRIER() __syncthreads()
#else
#define FUNCTION static inline
#define GLOBAL __global
#define LOCAL __local
#define LOCAL_X get_local_id(0)
#define LOCAL_Y get_local_id(1)
#define GROUP_X get_group_id(0)
#define GROUP_Y get_group_id(1)
#define BARRIER() barrier(CLK_LOCAL_MEM_FENCE)
#endif

typedef struct {
    float a[TILE][TILE];
    float b[TILE][TILE];
} Tiles;

// Zero outside the matrix, so that tiles may hang over its edges.
FUNCTION float element(GLOBAL const float *matrix, unsigned rows, unsigned columns, unsigned row,
                       unsigned column) {
    return row < rows && column < columns ? matrix[(size_t)row * columns + column] : 0.0f;
}

// Loads the tile at (top, left) of op(matrix), which is rows x columns. Either way round, neighbouring
// work-items read neighbouring addresses.
FUNCTION void load_tile(LOCAL float (*tile)[TILE], GLOBAL const float *matrix, unsigned transposed,
                        unsigned rows, unsigned columns, unsigned top, unsigned left) {
    const unsigned x = LOCAL_X, y = LOCAL_Y;
    if (transposed)
        tile[x][y] = element(matrix, columns, rows, left + y, top + x);
    else
        tile[y][x] = element(matrix, rows, columns, top + y, left + x);
}

FUNCTION void gemm_tile(LOCAL Tiles *tiles, unsigned transpose_a, unsigned transpose_b, unsigned M,
                        unsigned N, unsigned K, float alpha, GLOBAL const float *A, GLOBAL const float *B,
                        float beta, GLOBAL float *C) {
    const unsigned x = LOCAL_X, y = LOCAL_Y;
    const unsigned top = GROUP_Y * TILE, left = GROUP_X * TILE;

    // Work-items outside C stay in the loop: they load their share of each tile and meet the barriers.
    float sum = 0.0f;
    for (unsigned start = 0; start < K; start += TILE) {
        load_tile(tiles->a, A, transpose_a, M, K, top, start);
        load_tile(tiles->b, B, transpose_b, K, N, start, left);
        BARRIER();

        for (unsigned k = 0; k < TILE; k++)
            sum += tiles->a[y][k] * tiles->b[k][x];
        BARRIER();
    }

    const unsigned row = top + y, column = left + x;
    if (row < M && column < N) {
        GLOBAL float *result = &C[(size_t)row * N + column];
        // As in BLAS, C is not read when beta is zero, so it need not be initialised.
        *result = beta == 0.0f ? alpha * sum : alpha * sum + beta * *result;
    }
}
