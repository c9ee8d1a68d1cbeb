// The places of the elements are those that AMD's Matrix Instruction Calculator gives.

#include "probe.h"

PROBE(bytes, "v_mfma_i32_32x32x16_i8", "", 2, 16, "v")
PROBE(byte_floats, "v_mfma_f32_16x16x32_fp8_bf8", "", 2, 4, "v")

/*!
[config]
name: MFMA in i8 and 8-bit floats
device_regex: gfx94
global_size: 64 1 1
local_size: 64 1 1

[test]
name: bytes: A[30][13] = -2 and B[13][17] = 3 give -6
kernel_name: bytes
arg_in: 0 uint3 62 1 0xfe00
arg_in: 1 uint3 49 1 0x300
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 49 14 0xfffffffa

[test]
name: byte_floats: A[6][21] = 2 and B[21][11] = 3 give 6
kernel_name: byte_floats
arg_in: 0 uint3 38 1 0x4800
arg_in: 1 uint3 43 1 0x4600
arg_in: 2 buffer uint[4] repeat 0
arg_out: 2 buffer uint[4] 1 27 2 0x40c00000
!*/
