/*!
[config]
name: v_swmmac has four sets of indices in a wave64, where the disassembler knows two
device_regex: gfx12
global_size: 64
local_size: 64

# A is all ones, and B repeats 1 2 4 8 along K. The set picks the last two of each four, in 8 such runs.
[test]
kernel_name: last_set
arg_out: 0 buffer float4[64] repeat 96
!*/

// v_swmmac_f32_16x16x32_f16 v[20:23], v[24:25], v[26:29], v30 index_key:3
kernel void last_set(global float4 *out) {
    float4 sums = 0;
    __asm volatile(".long 0xcc505814, 0x1c7a3518"
                   : "+{v[20:23]}"(sums)
                   : "{v[24:25]}"((uint2)0x3c003c00), "{v[26:29]}"((uint4)(0x40003c00, 0x48004400, 0x40003c00, 0x48004400)),
                     "{v30}"(0xee444444));
    out[get_local_id(0)] = sums;
}
