#!/bin/bash
# Every kind of HIP output is the same from any folder, although clang hashes paths into its symbols.
# labels: compile
source "$(dirname "$0")/../lib.sh"

mkdir src
cat >src/k.hip <<'EOF'
#include <hip/hip_runtime.h>
static __device__ int calls;
static __global__ void hidden(char *out) { *out = __FILE__[calls++]; }
__global__ void k(char *out) { out[threadIdx.x] = __FILE__[calls++]; }
EOF
for flags in -O3 -g -E -S '-c -fgpu-rdc'; do
    read -ra words <<<"$flags"
    expect_reproducible -mcpu=gfx906 "${words[@]}" src/k.hip
done
