#include "dot.h"

kernel void byte_floats(uint a, uint b, uint c, global uint *out) {
    DOT("v_dot4_f32_fp8_bf8 %0, %1, %2, %0");
    DOT("v_dot4_f32_bf8_fp8 %0, %1, %2, %0");
}

/*!
[config]
name: dot products of 8-bit floats
device_regex: gfx12

[test]
name: 0x44 is 3 in fp8 and 4 in bf8, and 0x40 is 2 in both
kernel_name: byte_floats
arg_in: 0 uint 0x44000044
arg_in: 1 uint 0x40000040
arg_in: 2 float 100
arg_out: 3 buffer float[2] 112 116
!*/
