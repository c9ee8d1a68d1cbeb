// C = alpha * op(A) * op(B) + beta * C. gemm.h has the algorithm, and says how to launch it.

#include "gemm.h"

__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void gemm(uint transpose_a, uint transpose_b, uint M, uint N, uint K, float alpha,
          __global const float *restrict A, __global const float *restrict B, float beta,
          __global float *restrict C) {
    __local Tiles tiles;
    gemm_tile(&tiles, transpose_a, transpose_b, M, N, K, alpha, A, B, beta, C);
}

/*!
[config]
name: GEMM
kernel_name: gemm
dimensions: 2
global_size: 48 32 1
local_size: ${TILE:-16} ${TILE:-16} 1

[test]
name: ragged tiles
arg_in: 0 uint 0
arg_in: 1 uint 0
arg_in: 2 uint 19
arg_in: 3 uint 35
arg_in: 4 uint 37
arg_in: 5 float 1.5
arg_in: 6 buffer float[703] file data/gemm_a.npy
arg_in: 7 buffer float[1295] file data/gemm_b.npy
arg_in: 8 float -0.75
arg_in: 9 buffer float[665] file data/gemm_c.npy
arg_out: 9 buffer float[665] file data/gemm_nn.npy

[test]
name: A transposed
arg_in: 0 uint 1
arg_in: 1 uint 0
arg_in: 2 uint 19
arg_in: 3 uint 35
arg_in: 4 uint 37
arg_in: 5 float -2
arg_in: 6 buffer float[703] file data/gemm_a.npy
arg_in: 7 buffer float[1295] file data/gemm_b.npy
arg_in: 8 float 1
arg_in: 9 buffer float[665] file data/gemm_c.npy
arg_out: 9 buffer float[665] file data/gemm_tn.npy

[test]
name: B transposed
arg_in: 0 uint 0
arg_in: 1 uint 1
arg_in: 2 uint 19
arg_in: 3 uint 35
arg_in: 4 uint 37
arg_in: 5 float 0.5
arg_in: 6 buffer float[703] file data/gemm_a.npy
arg_in: 7 buffer float[1295] file data/gemm_b.npy
arg_in: 8 float 3
arg_in: 9 buffer float[665] file data/gemm_c.npy
arg_out: 9 buffer float[665] file data/gemm_nt.npy

[test]
name: both transposed, and beta 0 ignores C
arg_in: 0 uint 1
arg_in: 1 uint 1
arg_in: 2 uint 19
arg_in: 3 uint 35
arg_in: 4 uint 37
arg_in: 5 float 1.25
arg_in: 6 buffer float[703] file data/gemm_a.npy
arg_in: 7 buffer float[1295] file data/gemm_b.npy
arg_in: 8 float 0
arg_in: 9 buffer float[665] repeat nan
arg_out: 9 buffer float[665] file data/gemm_tt.npy

[test]
name: K of 0 only scales C
arg_in: 0 uint 0
arg_in: 1 uint 0
arg_in: 2 uint 19
arg_in: 3 uint 35
arg_in: 4 uint 0
arg_in: 5 float 1.5
arg_in: 6 buffer float[1] nan
arg_in: 7 buffer float[1] nan
arg_in: 8 float -0.75
arg_in: 9 buffer float[665] file data/gemm_c.npy
arg_out: 9 buffer float[665] file data/gemm_scaled.npy

[test]
name: smaller than a tile
global_size: 16 16 1
arg_in: 0 uint 0
arg_in: 1 uint 0
arg_in: 2 uint 2
arg_in: 3 uint 2
arg_in: 4 uint 3
arg_in: 5 float 1
arg_in: 6 buffer float[6] 1 2 3 4 5 6
arg_in: 7 buffer float[6] 7 8 9 10 11 12
arg_in: 8 float 0
arg_out: 9 buffer float[4] 58 64 139 154
!*/
