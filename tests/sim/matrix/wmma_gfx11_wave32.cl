// The places of the elements are those that AMD's Matrix Instruction Calculator gives.

#include "probe.h"

PROBE(halves, "v_wmma_f32_16x16x16_f16", "", 8, 8, "v")
PROBE(short_sums, "v_wmma_bf16_16x16x16_bf16", "op_sel:[0,0,1]", 8, 8, "v")
PROBE(negated, "v_wmma_f32_16x16x16_f16", "neg_hi:[1,0,0]", 8, 8, "v")
PROBE(signed_a, "v_wmma_i32_16x16x16_iu8", "neg_lo:[1,0,0]", 4, 8, "v")

/*!
[config]
name: WMMA on gfx11 in wave32
device_regex: gfx11
global_size: 32 1 1
local_size: 32 1 1

[test]
name: halves: A[11][13] = 2 and B[13][5] = 3 give 6
kernel_name: halves
arg_in: 0 uint3 27 6 0x40000000
arg_in: 1 uint3 21 6 0x42000000
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 21 5 0x40c00000

[test]
name: short_sums: A[7][6] = 2 and B[6][12] = 3 give 6
kernel_name: short_sums
arg_in: 0 uint3 23 3 0x4000
arg_in: 1 uint3 28 3 0x4040
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 28 3 0x40c00000

[test]
name: negated: A[4][7] = 2 and B[7][5] = 3 give -6
kernel_name: negated
arg_in: 0 uint3 4 3 0x40000000
arg_in: 1 uint3 5 3 0x42000000
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 5 2 0xc0c00000

[test]
name: signed_a: A[9][14] = -2 and B[14][2] = 200 give -400
kernel_name: signed_a
arg_in: 0 uint3 25 3 0xfe0000
arg_in: 1 uint3 18 3 0xc80000
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 18 4 0xfffffe70
!*/
