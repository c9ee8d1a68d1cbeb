#!/bin/bash
# LLVM's warning about code object v6 is neither shown nor counted.
# labels: compile
source "$(dirname "$0")/../lib.sh"

(($(llvm_major) >= 19)) || skip "generic targets need LLVM 19"
echo 'kernel void k(global int *out) { *out = 1; }' >k.cl
hsacc_ok run -mcpu=gfx9-generic k.cl --global 1 --arg 'out:out.npy:int[1]'
expect_no_match "$STDERR" warning
printf '#warning odd\n#error wrong\n' >k.cl
hsacc_fails run -mcpu=gfx9-generic k.cl --global 1
expect_no_match "$STDERR" v6 '[0-9] warnings'
