#!/bin/bash
# A volatile private array compiles from SPIR-V. Reached through flat pointers, it breaks LLVM 21's back end.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'END'
kernel void k(global long *out, global long16 *in) {
    volatile long slots[17];
    for (int i = 0; i < 17; i++)
        slots[i] = 7;
    vstore16(*in, 0, (long *)slots + 1);
    for (int i = 0; i < 17; i++)
        out[i] = slots[i];
}
/*!
[config]
kernel_name: k
[test]
arg_out: 0 buffer long[17] 7 1 2 3 4 1 2 3 4 1 2 3 4 1 2 3 4
arg_in: 1 buffer long16[1] repeat 1 2 3 4
!*/
END
target=gfx906
(($(llvm_major) < 19)) || target=gfx942
hsacc_ok test --device=sim --via=spirv -mcpu=$target k.cl
expect_stdout '^1 passed'
