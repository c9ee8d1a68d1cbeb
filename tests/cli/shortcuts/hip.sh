#!/bin/bash
# The precompiled header and cut libraries change no byte of a HIP output.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.hip <<'EOF'
#include <hip/hip_runtime.h>
__global__ void k(float *v) { v[threadIdx.x] = __shfl_xor(expf(v[blockIdx.x]), 1) + __COUNTER__; }
EOF
expect_same_without_shortcuts -mcpu=gfx906 k.hip
expect_same_without_shortcuts -mcpu=gfx1030 -ffast-math k.hip
