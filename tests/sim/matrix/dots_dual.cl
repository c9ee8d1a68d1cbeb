kernel void dual(uint a, uint b, uint c, global uint *out) {
    __asm("v_dual_dot2acc_f32_f16 v0, v2, v3 :: v_dual_mov_b32 v5, v4" : "+{v0}"(c) : "{v2}"(a), "{v3}"(b) : "v5");
    *out = c;
}

/*!
[config]
name: a dot product in dual issue
device_regex: gfx11

[test]
name: dual issue
kernel_name: dual
arg_in: 0 half2 2 3
arg_in: 1 half2 5 7
arg_in: 2 float 100
arg_out: 3 buffer float[1] 131
!*/
