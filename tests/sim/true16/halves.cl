/*!
[config]
name: a register's halves by name

[test]
name: moves, sums and swaps
kernel_name: halves
arg_out: 0 buffer uint4[1] 0x0002bbbb 0xaaaa0003 0xbbbbaaaa 0x0001bbbb
!*/

// v10 starts as 0xaaaabbbb, and v11 as 0x00010002.
#define V10_AFTER(text) ({                                                                               \
    uint r;                                                                                              \
    __asm volatile("v_mov_b32 v10, 0xaaaabbbb\n v_mov_b32 v11, 0x10002\n" text "\n v_mov_b32 %0, v10"    \
                   : "=v"(r) : : "v10", "v11");                                                          \
    r; })

kernel void halves(global uint4 *out) {
    *out = (uint4)(V10_AFTER("v_mov_b16 v10.h, v11.l"), V10_AFTER("v_add_nc_u16 v10.l, v11.h, v11.l"),
                   V10_AFTER("v_swap_b16 v10.l, v10.h"), V10_AFTER("v_swap_b16 v11.h, v10.h"));
}
