/*!
[config]
name: control that only gfx8 and gfx9 have
device_regex: gfx[89]

# A vector move, a store, an LDS store and a scalar move; and VSKIP as MODE shows it.
[test]
name: s_setvskip with its bit set
kernel_name: skip
arg_in:  0 uint 0x20
arg_out: 1 buffer int[5] 1 1 1 2 1

[test]
name: s_setvskip with its bit clear
kernel_name: skip
arg_in:  0 uint 0xffffffdf
arg_out: 1 buffer int[5] 2 2 2 2 0

# Each lane gets its path's digit, and then come the digits in the order in which the paths ran: the smaller side first.
[test]
name: a fork within a fork
kernel_name: fork
global_size: 8
local_size: 8
arg_in:  0 uint 0x1f
arg_in:  1 uint 0x03
arg_out: 2 buffer int2[8] 3 132  3 132  2 132  2 132  2 132  1 132  1 132  1 132

[test]
name: a fork whose jumping side is the smaller, and one that no lane takes
kernel_name: fork
global_size: 4
local_size: 4
arg_in:  0 uint 0xf2
arg_in:  1 uint 0
arg_out: 2 buffer int2[4] 1 21  2 21  1 21  1 21

[test]
name: forks that all lanes take
kernel_name: fork
global_size: 2
local_size: 2
arg_in:  0 uint 3
arg_in:  1 uint 3
arg_out: 2 buffer int2[2] repeat 3 3

[test]
name: an index for each operand in turn
kernel_name: indexed
arg_out: 0 buffer int4[1] 21 41 30 55
!*/

#define UNIFORM __builtin_amdgcn_readfirstlane

kernel void skip(uint bits, global int *out) {
    volatile local int cell;
    int vector = 1, scalar, skips;
    out[1] = cell = 1;
    __asm volatile("s_mov_b32 %1, 1\n s_waitcnt 0\n s_setvskip %3, 5\n s_nop 1\n"
                   "v_mov_b32 %0, 2\n flat_store_dword %4, %6\n ds_write_b32 %5, %6\n s_mov_b32 %1, 2\n"
                   "s_getreg_b32 %2, hwreg(HW_REG_MODE, 28, 1)\n s_setvskip 0, 0\n s_waitcnt 0"
                   : "+&v"(vector), "=&s"(scalar), "=&s"(skips)
                   : "s"(UNIFORM(bits)), "v"(out + 1), "v"(&cell), "v"(2)
                   : "memory");
    out[0] = vector, out[2] = cell, out[3] = scalar, out[4] = skips;
}

#define PATH(digit) "v_mov_b32 %0, " #digit "\n s_mul_i32 %1, %1, 10\n s_add_u32 %1, %1, " #digit "\n"
#define MOVE_STACK(to, from) \
    "s_mov_b64 s[" #to ":" #to "+1], s[" #from ":" #from "+1]\n s_mov_b64 s[" #to "+2:" #to "+3], s[" #from "+2:" #from "+3]\n"

// The stack of forks starts at s0, which the compiler has a use for. The inner fork takes its address from registers.
kernel void fork(uint outer, uint inner, global int2 *out) {
    int path, order;
    __asm volatile(MOVE_STACK(40, 0) MOVE_STACK(44, 4)
                   "s_mov_b32 %1, 0\n s_mov_b64 s[48:49], exec\n s_getreg_b32 s50, hwreg(HW_REG_MODE, 29, 3)\n"
                   "s_cbranch_i_fork %2, 1f\n" PATH(1) "s_branch 4f\n"
                   "1: s_getreg_b32 s51, hwreg(HW_REG_MODE, 29, 3)\n s_getpc_b64 s[52:53]\n"
                   "0: s_add_u32 s52, s52, 2f-0b\n s_addc_u32 s53, s53, 0\n"
                   "s_cbranch_g_fork %3, s[52:53]\n" PATH(2) "s_branch 3f\n"
                   "2:" PATH(3)
                   "3: s_cbranch_join s51\n"
                   "4: s_cbranch_join s50\n s_mov_b64 exec, s[48:49]\n" MOVE_STACK(0, 40) MOVE_STACK(4, 44)
                   : "=&v"(path), "=&{s54}"(order)
                   : "{s[56:57]}"((ulong)UNIFORM(outer)), "{s[58:59]}"((ulong)UNIFORM(inner))
                   : "s40", "s41", "s42", "s43", "s44", "s45", "s46", "s47", "s48", "s49", "s50", "s51", "s52", "s53", "scc");
    out[get_local_id(0)] = (int2)(path, order);
}

kernel void indexed(global int4 *out) {
    __asm volatile("s_mov_b32 s40, m0\n s_set_gpr_idx_on 1, gpr_idx(SRC0)\n v_or_b32 v20, v24, v27\n"
                   "s_set_gpr_idx_mode gpr_idx(SRC1)\n s_set_gpr_idx_idx 2\n v_or_b32 v21, v27, v24\n"
                   "s_set_gpr_idx_mode gpr_idx(DST)\n v_xor_b32 v20, v24, v25\n v_writelane_b32 v21, 55, 0\n"
                   "s_set_gpr_idx_off\n s_mov_b32 m0, s40"
                   : "=&{v[20:23]}"(*out)
                   : "{v[24:27]}"((int4)(10, 20, 40, 1))
                   : "s40");
}
