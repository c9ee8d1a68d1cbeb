#!/bin/bash
# HIP's printf and assert, which call the host while the kernel runs.
# labels: compile threads
source "$(dirname "$0")/../lib.sh"

cat >k.hip <<'END'
#ifndef assert // hiprtc's built-in header has only the function behind it
#define assert(x) ((x) ? (void)0 : __assert_fail(#x, __FILE__, __LINE__, __func__))
#endif
__global__ void values() {
    int one = blockDim.x;
    int length = printf("%d %lld %.3f %*d %s %c %p\n", -one, 5000000000LL, 0.5f * one, 4, 7,
                        "a string that is longer than the 56 bytes that one packet holds", 'x', (void *)0x10);
    printf("%d\n", length);
}
__global__ void ids() { printf("%u\n", (unsigned)(blockIdx.x * blockDim.x + threadIdx.x)); }
__global__ void check() { assert(threadIdx.x != 3); }
END
line='-1 5000000000 0.500    7 a string that is longer than the 56 bytes that one packet holds x 0x10'
program=$BUILD_DIR/tests/cli/library/library-print
for level in -O0 -O3; do
    hsacc_quiet -mcpu=gfx906 $level k.hip
    run "$program" k.hsaco values 1
    expect_status 0
    expect_equal "$(cat "$STDOUT")" "$line"$'\n'$((${#line} + 1))
done
run "$program" k.hsaco ids 2048
expect_status 0
expect_equal "$(sort -n "$STDOUT")" "$(seq 0 2047)"

run "$program" k.hsaco check 3
expect_status 0
run "$program" k.hsaco check 4
expect_status 7 # HSACC_ERROR_FAULT
expect_stdout 'k\.hip:11: .*threadIdx\.x != 3.* failed'
expect_stderr 'check'
