#!/bin/bash
# OpenCL's printf: scalars, vectors, strings, escapes, and a buffer that fills up.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'END'
kernel void values(void) {
    int one = get_global_size(0);
    printf("a:b\t%d %5u|%-4x|%ld %hhd %c 100%%\n", -one, 7u, 255, -5000000000L * one, (char)-one, 'x');
    printf("%.2f %e %s|%6s|%.2s|%s|\n", 1.5f * one, 0.25 * one, "abcde", "ab", "xyz", "");
    printf("%v2hhd %v3hhd %v2hd %v4hld %.1v3hlf %v2ld\n", (char2)(-one, 2), (char3)(one, -2, 3),
           (short2)(-one, 300), (int4)(one, 2, 3, -4), (float3)(one, 2.5f, 3), (long2)(one, -2));
}
kernel void ids(void) { printf("%u\n", (uint)get_global_id(0)); }
END
cat >expected <<END
a:b$(printf '\t')-1     7|ff  |-5000000000 -1 x 100%
1.50 2.500000e-01 abcde|    ab|xy||
-1,2 1,-2,3 -1,300 1,2,3,-4 1.0,2.5,3.0 1,-2
END
program=$BUILD_DIR/tests/cli/library/library-print
for level in -O0 -O3; do
    hsacc_quiet -mcpu=gfx906 $level k.cl
    run "$program" k.hsaco values 1
    expect_status 0
    expect_same "$STDOUT" expected
done
run "$program" k.hsaco ids 512
expect_status 0
expect_equal "$(sort -n "$STDOUT")" "$(seq 0 511)"

echo 'kernel void flood(void) { printf("%v16ld\n", (long16)(get_global_id(0))); }' >flood.cl
hsacc_quiet -mcpu=gfx906 flood.cl
run "$program" flood.hsaco flood 8000
expect_status 1
expect_stderr 'filled the printf buffer'
expect_stdout '^[0-9]+(,[0-9]+){15}$'
