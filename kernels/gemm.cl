// C = alpha * A * B + beta * C, for row-major matrices of any size: A is M x K, B is K x N, C is M x N.
//
// Launch with TILE x TILE work-groups, and a global size of (N, M) rounded up to multiples of TILE.

#ifndef TILE
#define TILE 16
#endif

// Zero outside the matrix, so that tiles may hang over its edges.
static float element(__global const float *matrix, uint rows, uint columns, uint row, uint column) {
    return row < rows && column < columns ? matrix[(size_t)row * columns + column] : 0.0f;
}

__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void gemm(uint M, uint N, uint K, float alpha, __global const float *restrict A,
          __global const float *restrict B, float beta, __global float *restrict C) {
    __local float a_tile[TILE][TILE];
    __local float b_tile[TILE][TILE];

    const uint x = get_local_id(0);
    const uint y = get_local_id(1);
    const uint column = get_global_id(0);
    const uint row = get_global_id(1);

    // Work-items outside C stay in the loop: they load their share of each tile and meet the barriers.
    float sum = 0.0f;
    for (uint start = 0; start < K; start += TILE) {
        a_tile[y][x] = element(A, M, K, row, start + x);
        b_tile[y][x] = element(B, K, N, start + y, column);
        barrier(CLK_LOCAL_MEM_FENCE);

        for (uint k = 0; k < TILE; k++)
            sum = fma(a_tile[y][k], b_tile[k][x], sum);
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    if (row < M && column < N) {
        __global float *result = &C[(size_t)row * N + column];
        // As in BLAS, C is not read when beta is zero, so it need not be initialised.
        *result = beta == 0.0f ? alpha * sum : alpha * sum + beta * *result;
    }
}
