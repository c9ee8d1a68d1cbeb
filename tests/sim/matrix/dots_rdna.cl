#include "dot.h"

kernel void signs(uint a, uint b, uint c, global uint *out) {
    DOT("v_dot4_i32_iu8 %0, %1, %2, %0");
    DOT("v_dot4_i32_iu8 %0, %1, %2, %0 neg_lo:[1,0,0]");
    DOT("v_dot4_i32_iu8 %0, %1, %2, %0 neg_lo:[0,1,0]");
    DOT("v_dot8_i32_iu4 %0, %1, %2, %0 neg_lo:[1,0,0]");
}

kernel void short_sums(uint a, uint b, uint c, global uint *out) {
    DOT("v_dot2_f16_f16 %0, %1, %2, %0");
    DOT("v_dot2_f16_f16 %0, -%1, %2, %0 op_sel:[0,0,1,1]");
    DOT("v_dot2_f16_f16 %0, %1, 2.0, %0");
}

kernel void bfloats(uint a, uint b, uint c, global uint *out) {
    DOT("v_dot2_f32_bf16 %0, %1, %2, %0");
    DOT("v_dot2_bf16_bf16 %0, %1, %2, %0");
}

/*!
[config]
name: dot products of gfx11 and gfx12
device_regex: gfx1[12]

[test]
name: neg_lo says which factors have a sign
kernel_name: signs
arg_in: 0 uint 0xff00
arg_in: 1 uint 0xfe00
arg_in: 2 uint 100
arg_out: 3 buffer int[4] 64870 -154 -410 71

[test]
name: an f16 sum changes one half of its register
kernel_name: short_sums
arg_in: 0 half2 2 3
arg_in: 1 half2 5 7
arg_in: 2 half2 100 200
arg_out: 3 buffer half[6] 131 200 100 169 110 200

[test]
name: (2, 3) . (5, 7) in bf16 is 131 with 100, and 31 with 0
kernel_name: bfloats
arg_in: 0 uint 0x40404000
arg_in: 1 uint 0x40e040a0
arg_in: 2 float 100
arg_out: 3 buffer uint[2] 0x43030000 0x42c841f8
!*/
