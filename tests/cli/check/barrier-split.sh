#!/bin/bash
# gfx12 signals a barrier and waits for it in two steps.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/checks.sh"

expect_barriers_checked gfx1201

cat >split.cl <<'END'
__kernel void only_signals(__global int *data) {
    __asm__ volatile("s_barrier_signal -1");
    if (__builtin_amdgcn_readfirstlane((int)get_local_id(0)) == 0)
        __asm__ volatile("s_barrier_wait -1");
}
__kernel void only_waits(__global int *data) {
    __asm__ volatile("s_barrier_wait -1");
}
END
hsacc_ok split.cl -mcpu=gfx1201 -o split.hsaco
launch_checked barrier split.hsaco only_signals 64
expect_status 0
launch_checked barrier split.hsaco only_waits 64
expect_status 1
expect_stderr 'not signalled by work-item'
hsacc_fails run --device=sim split.hsaco --kernel only_waits --global 64 --local 64 --arg null
expect_stderr 'a GPU would hang: a wave waits at a barrier that it has not signalled'
