#!/bin/bash
# A HIP kernel is found by its plain name, and gets dynamic LDS and printf.
source "$(dirname "$0")/../lib.sh"

has_hip_headers || skip "the toolchain has no HIP headers"
cat >reverse.hip <<'END'
/*!
[config]
kernel_name: reverse
global_size: 4 0 0
local_size: 4 0 0
[test]
dynamic_lds: 16
arg_in: 0 buffer float[4] 1 2 3 4
arg_out: 0 buffer float[4] 4 3 2 1
expect_output: 4 items\n
!*/
#include <hip/hip_runtime.h>
__global__ void reverse(float *x) {
    extern __shared__ float staged[];
    staged[threadIdx.x] = x[threadIdx.x];
    __syncthreads();
    x[threadIdx.x] = staged[blockDim.x - 1 - threadIdx.x];
    if (threadIdx.x == 0)
        printf("%d items\n", (int)blockDim.x);
}
END
hsacc_ok test -mcpu=gfx906 reverse.hip
expect_stdout '^1 passed, 0 failed'

sed -i 's/: 4 items/: 5 items/' reverse.hip
run "$HSACC" test -mcpu=gfx906 reverse.hip
expect_status 1
expect_stdout 'printed text differs' 'expected +"5 items\\n"' 'got +"4 items\\n"'
