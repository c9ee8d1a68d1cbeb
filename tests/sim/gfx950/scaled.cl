/*!
[config]
name: scaled conversions, with values from the OCP Microscaling specification
device_regex: gfx950

# A scale of 5 counts as 4. In fp4, 2.5 is a tie that goes to 2, and -25 saturates at -6.
[test]
name: pairs
kernel_name: pairs
arg_in: 0 float 10
arg_in: 1 float -100
arg_in: 2 float 5
arg_out: 3 buffer uint[7] 0x11f41111 0xdc421111 0x41000000 0xc1c00000 0xc1c04100 0xd6001111 0x1111dc42

# Eighths up to 15/8 are exact in fp6, and their codes count up.
[test]
name: fp6
kernel_name: sixes
arg_in: 0 float 2
arg_out: 1 buffer uint[2] 0x82841800 0x59048c38
arg_out: 2 buffer float[4] 3.5 -3.5 3.75 -3.75
!*/

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef uint uint6 __attribute__((ext_vector_type(6)));
typedef float float32 __attribute__((ext_vector_type(32)));

kernel void pairs(float a, float b, float scale, global uint *out) {
    const uint old = 0x11111111;
    uint fp4 = out[0] = __builtin_amdgcn_cvt_scalef32_pk_fp4_f32(old, a, b, scale, 2);
    uint fp8 = out[1] = as_uint(__builtin_amdgcn_cvt_scalef32_pk_fp8_f32(as_short2(old), a, b, scale, true));
    // For these, LLVM 21's built-ins exchange bytes 1 and 2.
    __asm("v_cvt_scalef32_pk_f32_fp4 %0, %1, %2 op_sel:[0,1,0]" : "=v"(*(global uint2 *)(out + 2)) : "v"(fp4), "v"(scale));
    __asm("v_cvt_scalef32_pk_bf16_fp4 %0, %1, %2 op_sel:[0,1,0]" : "=v"(out[4]) : "v"(fp4), "v"(scale));
    out[5] = as_uint(__builtin_amdgcn_cvt_scalef32_f16_fp8(as_half2(old), fp8, scale, 3, true));
    out[6] = as_uint(__builtin_amdgcn_cvt_scalef32_pk_fp8_f16(as_short2(old), (half2)((half)a, (half)b), scale, false));
}

kernel void sixes(float scale, global uint2 *codes, global float4 *last) {
    float16 eighths = (float16)(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15) / 8 * scale;
    uint6 packed = __builtin_amdgcn_cvt_scalef32_2xpk16_fp6_f32(eighths, -eighths, scale);
    *codes = packed.s01;
    float32 back = __builtin_amdgcn_cvt_scalef32_pk32_f32_fp6(packed, scale);
    *last = (float4)(back[28], back[29], back[30], back[31]);
}
