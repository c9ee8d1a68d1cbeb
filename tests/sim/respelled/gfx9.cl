/*!
[config]
name: gfx8 and gfx9 code that some LLVM does not disassemble
device_regex: gfx[89]
global_size: 8
local_size: 8

[test]
name: a long v_cmpx writes its mask to any registers, and to EXEC
kernel_name: compare
arg_out: 0 buffer ulong[2] 0x1f 0x1f

[test]
name: an LDS store has no use for its result's field
kernel_name: store
arg_out: 0 buffer int[8] 0 1 2 3 4 5 6 7
!*/

// v_cmpx_gt_u32_e64 s[40:41], 5, v20, as LLVM 15 encodes it. Its second word is a v_cndmask_b32 by itself.
kernel void compare(global ulong *out) {
    ulong mask, exec;
    __asm volatile("s_mov_b64 s[42:43], exec\n .long 0xd0dc0028, 0x00022885\n s_mov_b64 %1, exec\n s_mov_b64 exec, s[42:43]"
                   : "=&{s[40:41]}"(mask), "=&s"(exec) : "{v20}"((uint)get_local_id(0)) : "s42", "s43");
    out[0] = mask, out[1] = exec;
}

// ds_write_b32 v20, v21, with 0x16 as its result.
kernel void store(global int *out) {
    volatile local int cells[8];
    int item = get_local_id(0);
    cells[item] = -1;
    __asm volatile(".long 0xd81a0000, 0x16001514\n s_waitcnt 0" : : "{v20}"(&cells[item]), "{v21}"(item) : "memory");
    out[item] = cells[item];
}
