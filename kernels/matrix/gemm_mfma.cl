// GEMM with MFMA, for gfx908, gfx90a, gfx942 and gfx950. tile.h says how to launch it; a group is 64 x 1.

#include "tile.h"

__kernel __attribute__((reqd_work_group_size(64, 1, 1)))
void gemm_mfma(uint transpose_a, uint transpose_b, uint M, uint N, uint K, float alpha,
               __global const half *restrict A, __global const half *restrict B, float beta,
               __global float *restrict C) {
    const Factor a = {A, transpose_a, M, K}, b = {B, transpose_b, K, N};
    const uint top = get_group_id(1) * TILE, left = get_group_id(0) * TILE;
    // Each quarter of the wave holds four values of k, and four rows of the result.
    const uint line = get_local_id(0) % TILE, first = get_local_id(0) / TILE * 4;

    float4 sums = 0.0f;
    for (uint start = 0; start < K; start += TILE) {
        half4 row, column;
        for (uint i = 0; i < 4; i++) {
            row[i] = element(a, top + line, start + first + i);
            column[i] = element(b, start + first + i, left + line);
        }
        sums = __builtin_amdgcn_mfma_f32_16x16x16f16(row, column, sums, 0, 0, 0);
    }
    for (uint i = 0; i < 4; i++)
        store(C, M, N, top + first + i, left + line, alpha * sums[i], beta);
}

/*!
[config]
name: GEMM with MFMA
device_regex: gfx90[8a]|gfx94|gfx950
kernel_name: gemm_mfma
dimensions: 2
global_size: 192 2 1
local_size: 64 1 1

[test]
name: ragged tiles
arg_in: 0 uint 0
arg_in: 1 uint 0
arg_in: 2 uint 19
arg_in: 3 uint 35
arg_in: 4 uint 37
arg_in: 5 float 1.5
arg_in: 6 buffer half[703] file ../data/gemm_a_half.npy
arg_in: 7 buffer half[1295] file ../data/gemm_b_half.npy
arg_in: 8 float -0.75
arg_in: 9 buffer float[665] file ../data/gemm_c.npy
arg_out: 9 buffer float[665] file ../data/gemm_nn.npy

[test]
name: A transposed
arg_in: 0 uint 1
arg_in: 1 uint 0
arg_in: 2 uint 19
arg_in: 3 uint 35
arg_in: 4 uint 37
arg_in: 5 float -2
arg_in: 6 buffer half[703] file ../data/gemm_a_half.npy
arg_in: 7 buffer half[1295] file ../data/gemm_b_half.npy
arg_in: 8 float 1
arg_in: 9 buffer float[665] file ../data/gemm_c.npy
arg_out: 9 buffer float[665] file ../data/gemm_tn.npy

[test]
name: B transposed
arg_in: 0 uint 0
arg_in: 1 uint 1
arg_in: 2 uint 19
arg_in: 3 uint 35
arg_in: 4 uint 37
arg_in: 5 float 0.5
arg_in: 6 buffer half[703] file ../data/gemm_a_half.npy
arg_in: 7 buffer half[1295] file ../data/gemm_b_half.npy
arg_in: 8 float 3
arg_in: 9 buffer float[665] file ../data/gemm_c.npy
arg_out: 9 buffer float[665] file ../data/gemm_nt.npy

[test]
name: both transposed, and beta 0 ignores C
arg_in: 0 uint 1
arg_in: 1 uint 1
arg_in: 2 uint 19
arg_in: 3 uint 35
arg_in: 4 uint 37
arg_in: 5 float 1.25
arg_in: 6 buffer half[703] file ../data/gemm_a_half.npy
arg_in: 7 buffer half[1295] file ../data/gemm_b_half.npy
arg_in: 8 float 0
arg_in: 9 buffer float[665] repeat nan
arg_out: 9 buffer float[665] file ../data/gemm_tt.npy
!*/
