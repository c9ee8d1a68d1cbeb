#!/bin/bash
# A group sees nothing of the one that ran before it, so results do not depend on -j.
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'END'
// Each reads what nothing has written, and then leaves a mark there.
#define SWAP(read, write) ({ uint r; __asm volatile(read "\n" write : "=&v"(r) : "s"(mark) : CLOBBERS); r; })
#define CLOBBERS "v40", "v41", "s60", "s61", "s62", "vcc"
#define REGISTER(move, name) SWAP("v_mov_b32 %0, " name, move " " name ", %1")

// Code that is decoded later, and names higher registers.
__attribute__((noinline)) uint in_callee(uint mark) {
    uint old;
    __asm volatile("v_mov_b32 %0, v55\n v_mov_b32 v55, %1" : "=&v"(old) : "v"(mark) : "v55");
    return old;
}

kernel void leave_marks(global uint *out, int near, int far) {
    volatile uint scratch[600];
    volatile local uint lds[600];
    uint mark = get_group_id(0) + 1;
    out += 16 * get_global_id(0);
    *out++ = scratch[near], *out++ = scratch[far], *out++ = lds[near], *out++ = lds[far];
    scratch[near] = scratch[far] = mark;
    barrier(CLK_LOCAL_MEM_FENCE);
    lds[near] = lds[far] = mark;
    *out++ = REGISTER("v_mov_b32", "v40");
    *out++ = REGISTER("s_mov_b32", "s60");
    *out++ = in_callee(mark);
#ifdef __gfx90a__
    *out++ = SWAP("v_accvgpr_read_b32 %0, a7", "v_accvgpr_write_b32 a7, %1");
    // Indexing that s_set_gpr_idx_on does not start, and that reaches a register which no instruction names.
    *out++ = SWAP("s_mov_b32 m0, 0x1064\n s_setreg_imm32_b32 hwreg(HW_REG_MODE, 27, 1), 1\n v_mov_b32 %0, v41",
                  "s_mov_b32 m0, 0x8064\n v_mov_b32 v41, %1\n s_set_gpr_idx_off");
#else
    *out++ = REGISTER("s_mov_b32", "vcc_hi");
#endif
    *out++ = SWAP("s_getreg_b32 s61, hwreg(HW_REG_MODE)\n v_mov_b32 %0, s61", "s_setreg_b32 hwreg(HW_REG_MODE, 0, 8), %1");
}
END

for target in gfx90a gfx1030; do
    hsacc_quiet -mcpu=$target --no-lint k.cl -o k.hsaco
    for threads in 1 3; do
        hsacc_ok run --device=sim -j$threads k.hsaco --global 1536 --local 128 --arg "out:$threads.bin:uint16[1536]" \
            --arg 1 --arg 599
    done
    expect_same 1.bin 3.bin
    od -An -v -w64 -t x4 1.bin | sort -u >"$STDOUT"
    expect_count "$STDOUT" 1 .
done
