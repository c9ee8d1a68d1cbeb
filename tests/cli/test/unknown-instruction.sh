#!/bin/bash
# An instruction that the simulator lacks fails the test by name.
source "$(dirname "$0")/../lib.sh"

cat >odd.cl <<'END'
/*!
[config]
kernel_name: odd
[test]
arg_out: 0 buffer int[1] 1
!*/
kernel void odd(global int *out) {
    __asm__ volatile("v_interp_p1_f32 v1, v0, attr0.x" ::: "v1");
    *out = 1;
}
END
run "$HSACC" test -mcpu=gfx906 odd.cl
expect_status 1
expect_stdout 'does not know this instruction' 'instruction: v_interp_p1_f32' '^0 passed, 1 failed'
