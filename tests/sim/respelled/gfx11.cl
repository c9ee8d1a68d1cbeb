/*!
[config]
name: gfx11 and gfx12 code that some LLVM does not disassemble
device_regex: gfx1[12]

[test]
name: high halves, as LLVM 22 encodes them
kernel_name: halves
arg_out: 0 buffer uint[8] 0x4700bbbb 0x4800bbbb 0x40800000 1 0x3c00bbbb 0x0002bbbb 0x4200bbbb 0x4200aaaa

[test]
name: a dual move has no use for its second source's field
kernel_name: moves
arg_out: 0 buffer uint[2] 0x44004200 0x40004200
!*/

// v22 holds 3 and 4, and v23 holds 3 and 2.
#define AFTER(text, result) ({                                                                                       \
    uint r;                                                                                                          \
    __asm volatile("v_mov_b32 v20, 0xaaaabbbb\n v_mov_b32 v21, 0x42004200\n v_mov_b32 v22, 0x44004200\n"             \
                   "v_mov_b32 v23, 0x40004200\n" text "\n v_mov_b32 %0, " result                                     \
                   : "=v"(r) : : "v20", "v21", "v22", "v23", "v200", "vcc");                                         \
    r; })

kernel void halves(global uint *out) {
    out[0] = AFTER(".long 0x65282efa, 0xff00e496", "v20"); // v_add_f16_dpp v20.h, v22.h, v23.l quad_perm:[0,1,2,3]
    out[1] = AFTER(".long 0xd5355814, 0x00022f16", "v20"); // v_mul_f16_e64 v20.h, v22.h, v23.h
    out[2] = AFTER(".long 0x7f901796", "v200");            // v_cvt_f32_f16_e32 v200, v22.h
    out[3] = AFTER(".long 0x7c032d97", "vcc_lo");          // v_cmp_lt_f16_e32 vcc_lo, v23.h, v22.h
    out[4] = AFTER(".long 0x7f2838ff, 0x3c00", "v20");     // v_mov_b16_e32 v20.h, 0x3c00
    out[5] = AFTER(".long 0xd59c4014, 0x00000082", "v20"); // v_mov_b16_e64 v20.h, 2
    out[6] = AFTER(".long 0x7f28cd15", "v20");             // v_swap_b16 v20.h, v21.l
    out[7] = AFTER(".long 0x7f28cd15", "v21");
}

// v_dual_mov_b32 v20, v22 :: v_dual_mov_b32 v21, v23, with 1 in either field.
kernel void moves(global uint *out) {
    out[0] = AFTER(".long 0xca100316, 0x14140117", "v20");
    out[1] = AFTER(".long 0xca100116, 0x14140317", "v21");
}
