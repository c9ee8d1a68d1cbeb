// GEMM with WMMA, for gfx11 and gfx12 in wave32. tile.h says how to launch it; a group is 32 x 1.

#include "tile.h"

// `side` is 0 in lanes 0 to 15, and 1 in the others.
#ifdef __GFX12__
// Each side holds half of the values of k, and eight neighbouring rows of the result.
typedef half8 Fragment;
#define K_OF(side, i) ((i) / 4 * 8 + (side) * 4 + (i) % 4)
#define ROW_OF(side, i) ((side) * 8 + (i))
#define WMMA __builtin_amdgcn_wmma_f32_16x16x16_f16_w32_gfx12
#else
// Both sides hold every k, and the rows of the result alternate between them.
typedef half16 Fragment;
#define K_OF(side, i) (i)
#define ROW_OF(side, i) (2 * (i) + (side))
#define WMMA __builtin_amdgcn_wmma_f32_16x16x16_f16_w32
#endif

__kernel __attribute__((reqd_work_group_size(32, 1, 1)))
void gemm_wmma(uint transpose_a, uint transpose_b, uint M, uint N, uint K, float alpha,
               __global const half *restrict A, __global const half *restrict B, float beta,
               __global float *restrict C) {
    const Factor a = {A, transpose_a, M, K}, b = {B, transpose_b, K, N};
    const uint top = get_group_id(1) * TILE, left = get_group_id(0) * TILE;
    const uint line = get_local_id(0) % TILE, side = get_local_id(0) / TILE;

    float8 sums = 0.0f;
    for (uint start = 0; start < K; start += TILE) {
        Fragment row, column;
        for (uint i = 0; i < vec_step(Fragment); i++) {
            row[i] = element(a, top + line, start + K_OF(side, i));
            column[i] = element(b, start + K_OF(side, i), left + line);
        }
        sums = WMMA(row, column, sums);
    }
    for (uint i = 0; i < 8; i++)
        store(C, M, N, top + ROW_OF(side, i), left + line, alpha * sums[i], beta);
}

/*!
[config]
name: GEMM with WMMA
device_regex: gfx1[12]
kernel_name: gemm_wmma
dimensions: 2
global_size: 96 2 1
local_size: 32 1 1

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
