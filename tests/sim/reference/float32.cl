/*!
[config]
name: f32 on random bits, with denormals, infinities and NaNs
global_size: 4096 0 0
local_size: 64 0 0
device_regex: gfx[19]  # gfx803 flushes f32 denormals
build_options: -cl-fp32-correctly-rounded-divide-sqrt

[test]
name: exact
kernel_name: exact
arg_in: 0 buffer uint4[4096] random
arg_out: 1 buffer float8[4096] reference

[test]
name: rounding
kernel_name: rounding
arg_in: 0 buffer uint4[4096] random
arg_out: 1 buffer float8[4096] reference

[test]
name: to_integer
kernel_name: to_integer
arg_in: 0 buffer uint4[4096] random
arg_out: 1 buffer int8[4096] reference

[test]
name: functions
kernel_name: functions
arg_in: 0 buffer uint4[4096] random
arg_out: 1 buffer float8[4096] reference tolerance 8 ulp

[test]
name: pairs
kernel_name: pairs
arg_in: 0 buffer uint4[4096] random
arg_out: 1 buffer float4[4096] reference
!*/

#pragma OPENCL FP_CONTRACT OFF
#define KERNEL(name, type) kernel void name(global const uint4 *in, global type *out)
#define X as_float4(in[get_global_id(0)])
#define OUT out[get_global_id(0)]

KERNEL(exact, float8) {
    float4 x = X;
    OUT = (float8)(x.x / x.y, sqrt(x.x), fma(x.x, x.y, x.z), x.x - fabs(x.y), -x.x * x.y, rint(x.x),
                   ldexp(x.x, (int)(char)as_int(x.y)), (x.x * 0x1p-120f) / x.z);
}

KERNEL(rounding, float8) {
    uint4 n = as_uint4(X);
    long wide = as_long(n.xy);
    OUT = (float8)(convert_float_rtz(n.x), convert_float_rtp(n.x), convert_float_rtn((int)n.y), (float)n.z, (float)wide,
                   (float)(ulong)wide, (float)(uchar)(n.x >> 16), (float)(short)n.w);
}

KERNEL(to_integer, int8) {
    float4 x = select(X, (float4)0, isnan(X));
    int exponent;
    frexp(isinf(x.x) ? 1 : x.x, &exponent);
    OUT = (int8)(convert_int_sat(x.x), convert_uint_sat_rte(x.y), convert_short_sat_rtn(x.z), exponent,
                 isnormal(X.x) + 2 * isnan(X.y) + 4 * isfinite(X.z), isless(X.x, X.y), islessgreater(X.x, X.z), !(X.x >= X.w));
}

KERNEL(functions, float8) {
    float4 x = X;
    float small = (float)(as_int(x.w) >> 8) * 0x1p-17f;
    OUT = (float8)(sin(x.x), cos(x.y), exp(small), log(fabs(x.z)), rsqrt(fabs(x.x)), cbrt(x.y), atan(x.z), exp2(small));
}

// Packed on gfx90a and gfx942.
KERNEL(pairs, float4) {
    float4 x = X;
    OUT = (float4)(x.xy * x.wz + x.yx, fma(x.xx, -x.zw, x.yz));
}
