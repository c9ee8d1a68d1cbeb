/*!
[config]
name: f64 on random bits
global_size: 4096 0 0
local_size: 64 0 0

[test]
name: exact
kernel_name: exact
arg_in: 0 buffer ulong4[4096] random
arg_out: 1 buffer double8[4096] reference

[test]
name: functions
kernel_name: functions
arg_in: 0 buffer ulong4[4096] random
arg_out: 1 buffer double4[4096] reference tolerance 8 ulp
!*/

#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL FP_CONTRACT OFF

kernel void exact(global const ulong4 *in, global double8 *out) {
    ulong4 n = in[get_global_id(0)];
    double4 x = as_double4(n);
    out[get_global_id(0)] = (double8)(x.x / x.y, sqrt(x.x), fma(x.x, x.y, x.z), x.x * 3.25 - fabs(x.y), floor(x.z), (double)n.w,
                                      ldexp(x.x, (int)(short)n.y / 16), (x.x * 0x1p-1000) / x.w);
}

// Large angles go through the bits of 2/pi that the hardware holds.
kernel void functions(global const ulong4 *in, global double4 *out) {
    double4 x = as_double4(in[get_global_id(0)]);
    out[get_global_id(0)] = (double4)(sin(x.x), cos(x.y), log(fabs(x.z)), atan(x.w));
}
