/*!
[config]
name: dual issue
device_regex: gfx1[12]

[test]
name: both halves of a dual issue read before either writes
kernel_name: dual
arg_out: 0 buffer float4[1] 5 3 17 2
!*/

kernel void dual(global float4 *out) {
    float a, b, c, d;
    __asm volatile("v_mov_b32 v10, 0x40400000\n v_mov_b32 v11, 0x40a00000\n v_mov_b32 v12, 2.0\n"
                   "v_dual_mov_b32 v10, v11 :: v_dual_mov_b32 v11, v10\n"
                   "v_dual_fmac_f32 v12, v10, v11 :: v_dual_mov_b32 v13, v12\n"
                   "v_mov_b32 %0, v10\n v_mov_b32 %1, v11\n v_mov_b32 %2, v12\n v_mov_b32 %3, v13"
                   : "=v"(a), "=v"(b), "=v"(c), "=v"(d) : : "v10", "v11", "v12", "v13");
    *out = (float4)(a, b, c, d);
}
