#include "dot.h"

kernel void halves(uint a, uint b, uint c, global uint *out) {
    DOT("v_dot2_f32_f16 %0, %1, %2, %0");
    DOT("v_dot2_f32_f16 %0, %1, %2, %0 neg_lo:[1,0,0]");
    DOT("v_dot2_f32_f16 %0, %1, %2, %0 neg_hi:[0,1,0]");
    DOT("v_dot2_f32_f16 %0, %1, %2, %0 neg_lo:[0,0,1]");
    DOT("v_dot2_f32_f16 %0, %1, %2, %0 clamp");
    DOT("v_dot2_f32_f16 %0, %1, %2, 0.5");
}

#if !defined(__gfx942__) && !defined(__gfx950__) // their dot products have no op_sel
kernel void selected(uint a, uint b, uint c, global uint *out) {
    DOT("v_dot2_f32_f16 %0, %1, %2, %0 op_sel:[1,0,0] op_sel_hi:[0,1,1]");
    DOT("v_dot2_f32_f16 %0, %1, 2.0, %0 op_sel_hi:[1,0,1]");
}
#else
kernel void selected(uint a, uint b, uint c, global uint *out) {
    a = rotate(a, 16U);
    DOT("v_dot2_f32_f16 %0, %1, %2, %0");
    DOT("v_dot2c_f32_f16 %0, 2.0, %1");
}
#endif

kernel void integers(uint a, uint b, uint c, global uint *out) {
#if defined(__GFX11__) || defined(__GFX12__)
    DOT("v_dot4_i32_iu8 %0, %1, %2, %0 neg_lo:[1,1,0]");
    DOT("v_dot8_i32_iu4 %0, %1, %2, %0 neg_lo:[1,1,0]");
#else
    DOT("v_dot4_i32_i8 %0, %1, %2, %0");
    DOT("v_dot8_i32_i4 %0, %1, %2, %0");
#endif
    DOT("v_dot4_u32_u8 %0, %1, %2, %0");
    DOT("v_dot8_u32_u4 %0, %1, %2, %0");
}

/*!
[config]
name: dot products
device_regex: gfx90[68a]|gfx9[45]|gfx103|gfx1[12]

[test]
name: (2, 3) . (5, 7) + 100 with modifiers
kernel_name: halves
arg_in: 0 half2 2 3
arg_in: 1 half2 5 7
arg_in: 2 float 100
arg_out: 3 buffer float[6] 131 111 89 -69 1 31.5

[test]
name: swapped halves, and a constant in both
kernel_name: selected
arg_in: 0 half2 2 3
arg_in: 1 half2 5 7
arg_in: 2 float 100
arg_out: 3 buffer float[2] 129 110

[test]
name: bytes and nibbles
kernel_name: integers
arg_in: 0 uint 0xff000002
arg_in: 1 uint 0x03000005
arg_in: 2 uint 100
arg_out: 3 buffer int[4] 107 107 875 155
!*/
