/*!
[config]
name: f16, single and packed, against f32 arithmetic rounded to f16
global_size: 4096 0 0
local_size: 64 0 0

[test]
name: arithmetic
kernel_name: arithmetic
arg_in: 0 buffer ushort8[4096] random
arg_out: 1 buffer half8[4096] reference

[test]
name: narrowing
kernel_name: narrowing
arg_in: 0 buffer uint[4096] random
arg_out: 1 buffer half4[4096] reference
!*/

#pragma OPENCL FP_CONTRACT OFF

#ifdef __AMDGCN__
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
typedef half8 real8;
#define LOAD(i, p) ((global const half8 *)p)[i]
#define STORE(value, i, p) ((global half8 *)p)[i] = value
#else
typedef float8 real8;
#define LOAD vload_half8
#define STORE vstore_half8
#endif

kernel void arithmetic(global const half *in, global half *out) {
    size_t i = get_global_id(0);
    real8 x = LOAD(i, in);
    STORE(((real8)(x.s01 + x.s32, x.s45 * -x.s66, x.s1 - fabs(x.s7), floor(x.s2), x.s3 < x.s5 ? x.s0 : x.s7, rint(x.s4))), i, out);
}

kernel void narrowing(global const uint *in, global half *out) {
    size_t i = get_global_id(0);
    // The exponent is drawn from around the range of a half.
    float x = as_float((in[i] & 0x807fffff) | (100 + (in[i] >> 23) % 48) << 23);
    vstore_half_rte(x, 4 * i, out);
    vstore_half_rtz(x, 4 * i + 1, out);
    vstore_half_rtp(x, 4 * i + 2, out);
    vstore_half_rtn(x, 4 * i + 3, out);
}
