/*!
[config]
name: accumulation registers are apart from the vector registers of the same number
device_regex: gfx90[8a]|gfx9[45]

[test]
name: round trip
kernel_name: round_trip
global_size: 3 0 0
arg_out: 0 buffer uint[3] 100 102 104
!*/

kernel void round_trip(global uint *out) {
    uint i = get_global_id(0), kept;
    __asm volatile("v_accvgpr_write_b32 a9, %1\n v_mov_b32 v9, 0\n s_nop 2\n v_accvgpr_read_b32 %0, a9"
                   : "=v"(kept) : "v"(i + 100) : "a9", "v9");
    out[i] = kept + i;
}
