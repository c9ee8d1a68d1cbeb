// The places of the elements are those that AMD's Matrix Instruction Calculator gives.

#include "probe.h"

PROBE(one_block, "v_mfma_f32_32x32x8f16", "", 2, 16, "a")
PROBE(four_blocks, "v_mfma_f32_16x16x4f16", "", 2, 16, "a")
PROBE(sixteen_blocks, "v_mfma_f32_4x4x4f16", "", 2, 4, "a")
PROBE(broadcast_a, "v_mfma_f32_16x16x4f16", "cbsz:1 abid:1", 2, 16, "a")
PROBE(rotated_b, "v_mfma_f32_16x16x4f16", "blgp:3", 2, 16, "a")

kernel void constant_c(global float4 *out) {
    out[get_local_id(0)] = __builtin_amdgcn_mfma_f32_16x16x4f32(2, 3, (float4)2, 0, 0, 0);
}

/*!
[config]
name: MFMA
device_regex: gfx90[8a]|gfx94
global_size: 64 1 1
local_size: 64 1 1

[test]
name: one_block: A[21][7] = 2 and B[7][9] = 3 give 6
kernel_name: one_block
arg_in: 0 uint3 53 1 0x40000000
arg_in: 1 uint3 41 1 0x42000000
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 41 9 0x40c00000

[test]
name: four_blocks: A[13][1] = 2 and B[1][6] = 3 give 6 in block 2
kernel_name: four_blocks
arg_in: 0 uint3 45 0 0x40000000
arg_in: 1 uint3 38 0 0x42000000
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 54 9 0x40c00000

[test]
name: sixteen_blocks: A[3][2] = 2 and B[2][1] = 3 give 6 in block 11
kernel_name: sixteen_blocks
arg_in: 0 uint3 47 1 0x4000
arg_in: 1 uint3 45 1 0x4200
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 45 3 0x40c00000

[test]
name: broadcast_a: A[5][3] = 2 and B[3][6] = 3 give 6 in block 2
kernel_name: broadcast_a
arg_in: 0 uint3 53 1 0x40000000
arg_in: 1 uint3 38 1 0x42000000
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 22 9 0x40c00000

[test]
name: rotated_b: A[5][3] = 2 and B[3][6] = 3 give 6 in block 3
kernel_name: rotated_b
arg_in: 0 uint3 53 1 0x40000000
arg_in: 1 uint3 6 1 0x42000000
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 22 13 0x40c00000

[test]
name: a constant as C stands for every element
kernel_name: constant_c
arg_out: 0 buffer float4[64] repeat 26 26 26 26
!*/
