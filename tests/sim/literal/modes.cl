/*!
[config]
name: the MODE register's rounding and denormal fields

# 1 + 2^-25 and -1 - 2^-25 under nearest, up, down and towards zero.
[test]
name: rounding
kernel_name: rounding
arg_in: 0 float 0x1p-25
arg_out: 1 buffer uint2[4] 0x3f800000 0xbf800000  0x3f800001 0xbf800000 \
                           0x3f800000 0xbf800001  0x3f800000 0xbf800000

# A denormal doubled into a normal, and that normal halved, as the mode allows denormals in, out or both.
[test]
name: denormals
kernel_name: denormals
arg_in: 0 uint 0x00400000
arg_out: 1 buffer uint2[4] 0 0  0x00800000 0  0 0x00400000  0x00800000 0x00400000
!*/

kernel void rounding(float tiny, global float2 *out) {
    for (int mode = 0; mode < 4; mode++) {
        float up, down;
        __asm volatile("s_setreg_b32 hwreg(HW_REG_MODE, 0, 2), %2\n v_add_f32 %0, 1.0, %3\n v_sub_f32 %1, -1.0, %3"
                       : "=&v"(up), "=&v"(down) : "s"(__builtin_amdgcn_readfirstlane(mode)), "v"(tiny));
        out[mode] = (float2)(up, down);
    }
}

kernel void denormals(uint denormal, global uint2 *out) {
    for (int mode = 0; mode < 4; mode++) {
        uint doubled, halved;
        __asm volatile("s_setreg_b32 hwreg(HW_REG_MODE, 4, 2), %2\n v_mul_f32 %0, 2.0, %3\n v_mul_f32 %1, 0.5, %4"
                       : "=&v"(doubled), "=&v"(halved) : "s"(__builtin_amdgcn_readfirstlane(mode)), "v"(denormal), "v"(2 * denormal));
        out[mode] = (uint2)(doubled, halved);
    }
}
