// The places of the elements are those that AMD's Matrix Instruction Calculator gives.

#include "probe.h"

PROBE(halves, "v_wmma_f32_16x16x16_f16", "", 2, 4, "v")
PROBE(short_sums, "v_wmma_bf16_16x16x16_bf16", "", 2, 2, "v")

/*!
[config]
name: WMMA on gfx12 in wave64
device_regex: gfx12
build_options: -mwavefrontsize64
global_size: 64 1 1
local_size: 64 1 1

[test]
name: halves: A[11][13] = 2 and B[13][5] = 3 give 6
kernel_name: halves
arg_in: 0 uint3 59 0 0x40000000
arg_in: 1 uint3 53 0 0x42000000
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 21 3 0x40c00000

[test]
name: short_sums: A[7][6] = 2 and B[6][12] = 3 give 6
kernel_name: short_sums
arg_in: 0 uint3 23 1 0x4000
arg_in: 1 uint3 28 1 0x4040
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 44 1 0x40c00000
!*/
