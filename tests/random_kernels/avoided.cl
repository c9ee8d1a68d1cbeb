// Faults of single built-in functions, which so many random kernels would meet that they would hide others. The
// generator writes the way around each, and these cases show whether a toolchain still needs it.

/*!
[config]
name: avoided

[test]
kernel_name: saturate_nan
arg_out: 0 buffer short[1] 0
arg_in:  1 float nan

[test]
kernel_name: integer_to_half
arg_out: 0 buffer half[1] 65504
arg_in:  1 int 100000

[test]
kernel_name: short_to_half
arg_out: 0 buffer half[1] -9808
arg_in:  1 short -9807

[test]
kernel_name: round_to_zero
arg_out: 0 buffer uint[1] 0x80000000
arg_in:  1 float -0.25
!*/

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

kernel void saturate_nan(global short *out, float x) { *out = convert_short_sat(x); }
kernel void integer_to_half(global half *out, int x) { *out = convert_half_rtz(x); }
kernel void short_to_half(global half *out, short x) { *out = convert_half_rtn(x); }
kernel void round_to_zero(global uint *out, float x) { *out = as_uint(round(x)); }
