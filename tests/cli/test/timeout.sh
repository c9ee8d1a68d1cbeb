#!/bin/bash
# An endless kernel is stopped, and the next case still runs.
source "$(dirname "$0")/../lib.sh"

cat >spin.cl <<'END'
/*!
[config]
kernel_name: spin
[test]
name: endless
arg_in: 0 buffer int[1] 1
[test]
name: ends
arg_in: 0 buffer int[1] 0
!*/
kernel void spin(volatile global int *busy) { while (*busy) {} }
END
run "$HSACC" test -mcpu=gfx906 --timeout 1 spin.cl
expect_status 1
expect_stdout '^FAIL .* endless$' "kernel 'spin': .*timeout" '^1 passed, 1 failed, 0 skipped$'
