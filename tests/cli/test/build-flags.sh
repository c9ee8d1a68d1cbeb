#!/bin/bash
# The command's flags come before the program's, but its -O wins. Builds can be expected to fail.
source "$(dirname "$0")/../lib.sh"

cat >macros.cl <<'END'
/*!
[config]
kernel_name: macros
clc_version_max: 12
build_options: -O2 -D OWN=5
[test]
arg_out: 0 buffer int[5] 5 6 0 120 200
!*/
#ifdef __OPTIMIZE__
#define OPTIMISED 1
#else
#define OPTIMISED 0
#endif
kernel void macros(global int *out) {
    out[0] = OWN, out[1] = GIVEN, out[2] = OPTIMISED, out[3] = __OPENCL_C_VERSION__, out[4] = __OPENCL_VERSION__;
}
END
hsacc_ok test -mcpu=gfx906 -O0 -DGIVEN=6 macros.cl
sed '/clc_version_max/d; s/6 0 120/6 1 200/' macros.cl >newest.cl
hsacc_ok test -mcpu=gfx906 -DGIVEN=6 newest.cl

run "$HSACC" test -mcpu=gfx906 macros.cl
expect_status 1
expect_stdout 'does not build' "macros.cl:15:.*undeclared identifier 'GIVEN'" '^0 passed, 1 failed'

sed -i 's/^\[test\]/expect_build_fail: true/; /^arg_out/d' macros.cl
hsacc_ok test -mcpu=gfx906 macros.cl
run "$HSACC" test -mcpu=gfx906 -DGIVEN=6 macros.cl
expect_status 1
expect_stdout 'builds, but expect_build_fail is set'
