// Adds n integers to *total. Launch with any number of groups of GROUP work-items.

#include <hip/hip_runtime.h>

constexpr unsigned GROUP = 256;

extern "C" __global__ __launch_bounds__(GROUP)
void reduce_sum(unsigned n, const int *values, int *total) {
    int sum = 0;
    for (size_t i = (size_t)blockIdx.x * GROUP + threadIdx.x; i < n; i += (size_t)gridDim.x * GROUP)
        sum += values[i];

    // The lanes of a wave exchange registers, which takes neither shared memory nor a barrier.
    for (int step = warpSize / 2; step > 0; step /= 2)
        sum += __shfl_down(sum, step);
    if (threadIdx.x % warpSize == 0)
        atomicAdd(total, sum);
}

/*!
[config]
name: reduction
kernel_name: reduce_sum
local_size: 256 1 1

[test]
name: several values for each work-item
global_size: 768 1 1
arg_in: 0 uint 2100
arg_in: 1 buffer int[2100] file data/integers.npy
arg_in: 2 buffer int[1] 0
arg_out: 2 buffer int[1] file data/reduce_sum.npy

[test]
name: more work-items than values
global_size: 2304 1 1
arg_in: 0 uint 2100
arg_in: 1 buffer int[2100] file data/integers.npy
arg_in: 2 buffer int[1] 0
arg_out: 2 buffer int[1] file data/reduce_sum.npy

[test]
name: adds to the total
global_size: 256 1 1
arg_in: 0 uint 3
arg_in: 1 buffer int[3] 5 -7 11
arg_in: 2 buffer int[1] 100
arg_out: 2 buffer int[1] 109
!*/
