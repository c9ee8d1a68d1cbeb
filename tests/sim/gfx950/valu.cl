/*!
[config]
name: vector opcodes of gfx950
device_regex: gfx950

# The ISA manual's tables for and-or and three-way xor, then a select; the last keeps its low half.
[test]
name: truth tables
kernel_name: truth_tables
arg_in: 0 uint 0xf0f0aa55
arg_in: 1 uint 0xff0055aa
arg_in: 2 uint 0x00ff0f0f
arg_out: 3 buffer uint[4] 0xf0ff0f0f 0x0f0ff0f0 0xf00f050a 0xaa001234

# 1 + 2^-8 and 1 + 3 * 2^-8 are ties in bf16, and exact in f16.
[test]
name: packing
kernel_name: packing
arg_in: 0 float 1.00390625
arg_in: 1 float 1.01171875
arg_in: 2 int -1000
arg_out: 3 buffer uint[7] 0x3f823f80 0x3c0c3c04 0x3f820000 0x1080 0x1000 0xfffff8f5 0x3c0c3c04

[test]
name: swaps of rows
kernel_name: swaps
global_size: 64 0 0
local_size: 64 0 0
arg_out: 0 buffer uint4[4] 1 17 1 33  101 117 17 49  33 49 101 133  133 149 117 149
!*/

#define OP(to, text, ...) __asm volatile(text : "+v"(to) : __VA_ARGS__)

kernel void truth_tables(uint a, uint b, uint c, global uint4 *out) {
    uint r[4] = {0, 0, 0, 0x1234};
    OP(r[0], "v_bitop3_b32 %0, %1, %2, %3 bitop3:0xea", "v"(a), "v"(b), "v"(c));
    OP(r[1], "v_bitop3_b32 %0, %1, %2, %3 bitop3:0x96", "v"(a), "v"(b), "v"(c));
    OP(r[2], "v_bitop3_b32 %0, %1, %2, %3 bitop3:0xca", "v"(a), "v"(b), "v"(c));
    OP(r[3], "v_bitop3_b16 %0, %1, %2, %3 bitop3:0xc0 op_sel:[0,1,0,1]", "v"(a), "v"(b), "v"(c));
    *out = vload4(0, r);
}

kernel void packing(float a, float b, int n, global uint *out) {
    uint r[7] = {0};
    OP(r[0], "v_cvt_pk_bf16_f32 %0, %1, %2", "v"(a), "v"(b));
    OP(r[1], "v_cvt_pk_f16_f32 %0, %1, %2", "v"(a), "v"(b));
    OP(r[2], "v_cvt_f32_bf16_sdwa %0, %1 src0_sel:WORD_1", "v"(r[0]));
    OP(r[3], "v_ashr_pk_i8_i32 %0, %1, 64, 2", "v"(n));
    OP(r[4], "v_ashr_pk_u8_i32 %0, %1, 64, 2", "v"(n));
    OP(r[5], "v_prng_b32 %0, %1", "v"(n));
    OP(r[6], "v_pk_maximum3_f16 %0, %1, %2, %2", "v"(r[1]), "v"(0xbc003800));
    for (int i = 0; i < 7; i++)
        out[i] = r[i];
}

kernel void swaps(global uint4 *out) {
    uint i = get_local_id(0);
    uint2 by_16 = __builtin_amdgcn_permlane16_swap(i, i + 100, false, false);
    uint2 by_32 = __builtin_amdgcn_permlane32_swap(i, i + 100, false, false);
    if (i % 16 == 1)
        out[i / 16] = (uint4)(by_16, by_32);
}
