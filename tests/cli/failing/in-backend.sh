#!/bin/bash
# An error from code generation is reported like any other.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'EOF'
kernel void greedy(global int *v) {
    local int big[100000];
    big[v[0]] = v[1];
    barrier(CLK_LOCAL_MEM_FENCE);
    v[2] = big[v[3]];
}
EOF
echo 'kernel void k(void) { __asm volatile("v_no_such_instruction"); }' >asm.cl
hsacc_fails -mcpu=gfx906 k.cl
expect_stderr 'local memory.*greedy'
expect_no_temporary_name "$STDERR"
hsacc_fails -mcpu=gfx906 asm.cl
expect_stderr '^asm\.cl:1:.*invalid instruction'
expect_files k.cl asm.cl
