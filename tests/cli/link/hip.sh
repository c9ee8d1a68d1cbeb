#!/bin/bash
# HIP files share device functions and variables, with or without -fgpu-rdc.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >a.hip <<'EOF'
extern __device__ unsigned key;
__device__ unsigned helper(unsigned x);
extern "C" __global__ void first(unsigned *v) { v[threadIdx.x] = helper(v[0]) + key; }
EOF
cat >b.hip <<'EOF'
#include <hip/hip_runtime.h>
__device__ unsigned key = 7;
__device__ unsigned helper(unsigned x) { return (x + blockDim.x) ^ 0x5eed1234; }
extern "C" __global__ void second(unsigned *v) { key = *v; }
EOF
for flag in -O3 -fgpu-rdc; do
    hsacc_quiet -mcpu=gfx906 $flag a.hip b.hip -o k.hsaco
    expect_hsaco k.hsaco gfx906 first second
    expect_constant k.hsaco 5eed1234
done
