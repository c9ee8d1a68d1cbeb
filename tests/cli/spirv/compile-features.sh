#!/bin/bash
# A source that goes through SPIR-V computes what it does when compiled directly.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture portable.cl
for flags in '' --via=spirv '--via=spirv -O0' '--via=spirv -g'; do
    # shellcheck disable=SC2086
    hsacc_ok test -mcpu=gfx906 $flags portable.cl
    expect_stdout '^10 passed, 0 failed, 0 skipped$'
done

# Only the second route sees this macro.
printf '%s\n' '/*!' '[config]' '[test]' 'kernel_name: k' 'arg_out: 0 buffer int[1] 1' '!*/' \
    'kernel void k(global int *out) { *out = __SPIR64__; }' >route.cl
hsacc_ok test -mcpu=gfx906 --via=spirv route.cl
run "$HSACC" test -mcpu=gfx906 route.cl
expect_status 1
hsacc_misuse test -mcpu=gfx906 --via=ptx route.cl

# A kernel takes a struct by value, and may change its copy.
cat >struct.cl <<'END'
/*!
[config]
[test]
kernel_name: k
global_size: 2
arg_out: 0 buffer int[2] 12 22
arg_in: 1 char 1
arg_in: 2 int4 10 20 30 40
!*/
typedef struct { int values[4]; } Four;
kernel void k(global int *out, char one, Four four) {
    four.values[get_global_id(0)] += 2 * one;
    out[get_global_id(0)] = four.values[get_global_id(0)];
}
END
hsacc_ok test -mcpu=gfx906 --via=spirv struct.cl
