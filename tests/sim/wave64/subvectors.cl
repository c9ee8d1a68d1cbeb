/*!
[config]
name: a loop over the halves of a wave
device_regex: gfx1[01]
kernel_name: by_halves
global_size: 64
local_size: 64

# The pass in which lanes 1 and 33 ran, the number of passes, and EXEC afterwards.
[test]
name: both halves
arg_in:  0 ulong 0x600000003
arg_out: 1 buffer ulong[4] 1 2 2 0x600000003

[test]
name: the lower half
arg_in:  0 ulong 0x3
arg_out: 1 buffer ulong[4] 1 0 1 0x3

[test]
name: the upper half
arg_in:  0 ulong 0x600000000
arg_out: 1 buffer ulong[4] 0 1 1 0x600000000

[test]
name: no lane
arg_in:  0 ulong 0
arg_out: 1 buffer ulong[4] 0 0 0 0
!*/

kernel void by_halves(ulong lanes, global ulong *out) {
    uint pass = 0, passes = 0, kept;
    __asm volatile("s_mov_b64 exec, %3\n s_subvector_loop_begin %2, 2f\n"
                   "1: s_add_u32 %1, %1, 1\n v_add_nc_u32 %0, %1, %0\n s_subvector_loop_end %2, 1b\n"
                   "2: s_mov_b64 %3, exec\n s_mov_b64 exec, -1"
                   : "+v"(pass), "+s"(passes), "=&s"(kept), "+s"(lanes) : : "scc");
    if (get_local_id(0) % 32 == 1)
        out[get_local_id(0) / 32] = pass;
    out[2] = passes, out[3] = lanes;
}
