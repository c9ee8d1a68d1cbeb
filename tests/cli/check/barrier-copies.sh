#!/bin/bash
# Two copies of one source line's barrier are the same barrier.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/checks.sh"

cat >copies.cl <<'END'
__kernel void copies(__global int *data) {
    int first = __builtin_amdgcn_readfirstlane((int)get_local_id(0));
    __asm__ volatile("s_cmp_eq_u32 %0, 0\n s_cbranch_scc1 2\n s_barrier\n s_branch 1\n s_barrier" : : "s"(first) : "scc");
}
END
hsacc_ok copies.cl -g -mcpu=gfx906 -o lines.hsaco
launch_checked barrier lines.hsaco copies 128
expect_status 0
hsacc_ok copies.cl -mcpu=gfx906 -o plain.hsaco
launch_checked barrier plain.hsaco copies 128
expect_status 1
expect_stderr 'different barriers' 'build with -g'
