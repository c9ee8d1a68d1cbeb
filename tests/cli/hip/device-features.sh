#!/bin/bash
# Templates, device variables, shared memory, shuffles, atomics and library math all link.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.hip <<'EOF'
__constant__ float weights[4] = {1, 2, 3, 4};
__device__ float total;

template <int N> __global__ void reduce(const float *in) {
    __shared__ float part[N];
    part[threadIdx.x] = sinf(in[threadIdx.x]) * weights[threadIdx.x % 4];
    __syncthreads();
    atomicAdd(&total, __shfl_down(part[N - 1 - threadIdx.x], 1));
}
template __global__ void reduce<64>(const float *);
EOF
for level in -O0 -O3; do
    hsacc_quiet -mcpu=gfx906 $level k.hip
    expect_hsaco k.hsaco gfx906 _Z6reduceILi64EEvPKf
    # hipModuleGetGlobal finds variables among the dynamic symbols.
    run readelf --dyn-syms -W k.hsaco
    expect_stdout ' weights$' ' total$'
done
