#!/bin/bash
# A failure shows the elements that differ, and expect_test_fail turns the verdict around.
source "$(dirname "$0")/../lib.sh"

cat >halve.cl <<'END'
/*!
[config]
kernel_name: halve
global_size: 2 0 0
[test]
name: two ulp off
arg_in: 0 buffer float[2] 4 2
arg_out: 0 buffer float[2] 2 0x1.000004p0 tolerance 1 ulp
[test]
name: within tolerance
arg_in: 0 buffer float[2] 4 2
arg_out: 0 buffer float[2] 2 0x1.000004p0 tolerance 2 ulp
[test]
name: expectedly wrong
arg_in: 0 buffer float[2] 4 2
arg_out: 0 buffer float[2] 0 0
expect_test_fail: true
[test]
name: unexpectedly right
arg_in: 0 buffer float[2] 4 2
arg_out: 0 buffer float[2] 2 1
expect_test_fail: true
[test]
name: value for pointer
arg_in: 0 long 5
[test]
name: no such kernel
kernel_name: double_it
arg_in: 0 buffer float[2] 4 2
!*/
kernel void halve(global float *x) { x[get_global_id(0)] *= 0.5f; }
END
run "$HSACC" test -mcpu=gfx906 halve.cl
expect_status 1
expect_stdout '^FAIL halve.cl:5 \[gfx906\] two ulp off$' 'argument 0.*1 of 2' '\[1\].*expected 1\.00000024, got 1 \(2 ulp\)' \
    '^FAIL .* unexpectedly right' 'expect_test_fail is set' 'argument 0 .* is a pointer' 'double_it'
expect_equal "$(tail -n 1 "$STDOUT")" '2 passed, 4 failed, 0 skipped'

# An output that the kernel leaves alone does not pass for zeros.
cat >idle.cl <<'END'
/*!
[config]
kernel_name: idle
[test]
arg_out: 0 buffer float[1] 0 tolerance 0.001
!*/
kernel void idle(global float *out) {}
END
run "$HSACC" test -mcpu=gfx906 idle.cl
expect_stdout '^0 passed, 1 failed'
