// The places of the elements are those that AMD's Matrix Instruction Calculator gives.

#include "probe.h"

PROBE(bfloat, "v_mfma_f32_16x16x16bf16_1k", "", 2, 4, "v")
PROBE(doubles, "v_mfma_f64_16x16x4f64", "", 2, 8, "v")

/*!
[config]
name: MFMA in bf16 and f64
device_regex: gfx90a|gfx94
global_size: 64 1 1
local_size: 64 1 1

[test]
name: bfloat: A[14][9] = 2 and B[9][3] = -3 give -6
kernel_name: bfloat
arg_in: 0 uint3 46 0 0x40000000
arg_in: 1 uint3 35 0 0xc0400000
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 51 2 0xc0c00000

[test]
name: doubles: A[14][2] = 2 and B[2][3] = 3 give 6
kernel_name: doubles
arg_in: 0 uint3 46 1 0x40000000
arg_in: 1 uint3 35 1 0x40080000
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 35 7 0x40180000
!*/
