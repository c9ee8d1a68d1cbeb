/*!
[config]
name: LDS on gfx950
device_regex: gfx950
build_options: -cl-std=CL2.0

[test]
name: loads into the end of 160 KiB
kernel_name: direct
global_size: 2 0 0
local_size: 2 0 0
arg_in: 0 buffer uint[8] 1 2 3 4 5 6 7 0x108
arg_out: 1 buffer uint[12] 5 6 7 0x108 1 2 3 4  2 3  8 1

# Element n of a row-major matrix holds n, so lane 17 gets column 1 of the second block.
[test]
name: transposing reads
kernel_name: transposed
global_size: 64 0 0
local_size: 64 0 0
arg_out: 0 buffer ushort[4] 65 81 97 113
arg_out: 1 buffer uchar[8] 129 145 161 177 193 209 225 241

# (1, 2) + 3 * (0.5, -4)
[test]
name: packed bf16 atomics
kernel_name: atomics
global_size: 3 0 0
local_size: 3 0 0
arg_in: 0 buffer uint[2] 0x40003f80 0
arg_out: 0 buffer uint[2] 0xc1204020 0xc1204020
!*/

kernel void direct(global uint *in, global uint *out) {
    local uint all[160 * 256];
    local uint *end = all + 160 * 256 - 12;
    uint i = get_local_id(0);
    __builtin_amdgcn_global_load_lds(in + 4 * (1 - i), end, 16, 0, 0);
    __builtin_amdgcn_raw_ptr_buffer_load_lds(__builtin_amdgcn_make_buffer_rsrc((void *)in, 0, 32, 0x20000), end + 7,
                                             4, 4 * i, 0, 4, 0);
    __builtin_amdgcn_global_load_lds((global uchar *)(in + 7) + i, end + 10, 1, 0, 0);
    __builtin_amdgcn_s_waitcnt(0);
    barrier(CLK_LOCAL_MEM_FENCE);
    for (uint k = i; k < 12; k += 2)
        out[k] = end[k];
}

kernel void transposed(global short4 *shorts, global int2 *bytes) {
    local short4 wide[64];
    local int2 narrow[64];
    uint i = get_local_id(0);
    wide[i] = (short4)(0, 1, 2, 3) + (short)(4 * i);
    narrow[i] = as_int2((uchar8)(0, 1, 2, 3, 4, 5, 6, 7) + (uchar)(8 * i));
    barrier(CLK_LOCAL_MEM_FENCE);
    short4 column = __builtin_amdgcn_ds_read_tr16_b64_v4i16(wide + i);
    int2 byte_column = __builtin_amdgcn_ds_read_tr8_b64_v2i32(narrow + i);
    if (i == 17) {
        *shorts = column;
        *bytes = byte_column;
    }
}

kernel void atomics(global short2 *sums) {
    local short2 sum;
    if (get_local_id(0) == 0)
        sum = *sums;
    barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE);
    __builtin_amdgcn_global_atomic_fadd_v2bf16(sums, as_short2(0xc0803f00));
    __builtin_amdgcn_ds_atomic_fadd_v2bf16(&sum, as_short2(0xc0803f00));
    barrier(CLK_LOCAL_MEM_FENCE);
    if (get_local_id(0) == 0)
        sums[1] = sum;
}
