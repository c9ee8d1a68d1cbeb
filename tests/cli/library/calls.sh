#!/bin/bash
# The public API: devices, slices, threads, faults. The checks are in calls.c.
# labels: threads
source "$(dirname "$0")/../lib.sh"

cat >k.hip <<'END'
__device__ int base = 10;
__global__ void append(int *data, int digit) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    data[i] = data[i] * base + digit;
}
__global__ void spin(volatile int *data, int digit) {
    for (;;) *data = digit;
}
END
hsacc_quiet -mcpu=gfx900,gfx906 k.hip -o k.hipfb
{ printf '13 bytes here' && cat k.hipfb && echo 'and more'; } >padded
run "$BUILD_DIR/tests/cli/library/library-calls"
expect_status 0
