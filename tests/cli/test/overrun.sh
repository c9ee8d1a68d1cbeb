#!/bin/bash
# Writing one element past a buffer names the kernel, work-item, argument, offset, instruction and line.
source "$(dirname "$0")/../lib.sh"

cat >overrun.cl <<'END'
/*!
[config]
kernel_name: shift
global_size: 8 0 0
local_size: 4 0 0
[test]
arg_in: 0 int 1
arg_out: 1 buffer int[8] repeat 7
[test]
arg_in: 0 int 0
arg_out: 1 buffer int[8] repeat 7
!*/
kernel void shift(int by, global int *out) {
    out[get_global_id(0) + by] = 7;
}
END
run "$HSACC" test -mcpu=gfx906 -g overrun.cl
expect_status 1
expect_stdout "kernel 'shift': out-of-bounds write of 4 bytes at offset 32 of argument 1 .*has 32 bytes" \
    'work-item \(7, 0, 0\), which is \(3, 0, 0\) of group \(1, 0, 0\)' 'instruction: global_store_dword ' \
    'source: .*overrun.cl:14$' '^1 passed, 1 failed, 0 skipped$'
