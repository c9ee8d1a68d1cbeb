#!/bin/bash
# HIP's usual ways to share data raise nothing, on a GPU with several L2 caches too.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.hip <<'END'
#include <hip/hip_runtime.h>
extern "C" __global__ void k(unsigned *out) {
    __shared__ unsigned tile[128], is_last;
    atomicAdd((float *)out + 1, 1.0f);
    tile[threadIdx.x] = threadIdx.x;
    __builtin_amdgcn_fence(__ATOMIC_ACQ_REL, "agent"); // all that a tile's sync() is
    out[2 + blockIdx.x * 128 + threadIdx.x] = tile[threadIdx.x ^ 1];
    FENCE;
    __syncthreads();
    if (threadIdx.x == 0)
        is_last = atomicAdd(out, 1) == 1;
    __syncthreads();
    FENCE;
    if (is_last)
        out[258 + threadIdx.x] = out[2 + threadIdx.x] + out[130 + threadIdx.x];
}
END
echo 'kernel void empty(void) {}' >empty.cl
target=gfx942
"$HSACC" empty.cl -mcpu=$target 2>/dev/null || target=gfx90a
launch=(run k.hip "-mcpu=$target" --check=race --global=256 --local=128 '--arg=out:out.raw:uint[386]')
hsacc_ok "${launch[@]}" '-DFENCE=__threadfence()'
hsacc_fails "${launch[@]}" -DFENCE=
expect_stderr 'no release and acquire'
