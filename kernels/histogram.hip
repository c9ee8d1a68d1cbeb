// Adds each of n values to counts[floor((value - low) * scale)], unless it is NaN or outside the bins.
// Launch with any sizes, and 4 bytes of LDS for each bin.

#include <hip/hip_runtime.h>

extern "C" __global__
void histogram(unsigned n, const float *values, float low, float scale, unsigned bins, unsigned *counts) {
    extern __shared__ unsigned group_counts[];
    for (unsigned bin = threadIdx.x; bin < bins; bin += blockDim.x)
        group_counts[bin] = 0;
    __syncthreads();

    // Counting in LDS first leaves one global atomic for each bin and group.
    for (size_t i = (size_t)blockIdx.x * blockDim.x + threadIdx.x; i < n; i += (size_t)gridDim.x * blockDim.x) {
        const float position = (values[i] - low) * scale;
        if (position >= 0.0f && position < bins)
            atomicAdd(&group_counts[(unsigned)position], 1u);
    }
    __syncthreads();

    for (unsigned bin = threadIdx.x; bin < bins; bin += blockDim.x)
        atomicAdd(&counts[bin], group_counts[bin]);
}

/*!
[config]
name: histogram
kernel_name: histogram

[test]
name: more bins than work-items in a group
global_size: 384 1 1
local_size: 128 1 1
dynamic_lds: 1200
arg_in: 0 uint 1000
arg_in: 1 buffer float[1000] file data/histogram_in.npy
arg_in: 2 float -10
arg_in: 3 float 8
arg_in: 4 uint 300
arg_in: 5 buffer uint[300] repeat 0
arg_out: 5 buffer uint[300] file data/histogram_300.npy

[test]
name: few bins, much contention
global_size: 1152 1 1
local_size: 192 1 1
dynamic_lds: 28
arg_in: 0 uint 1000
arg_in: 1 buffer float[1000] file data/histogram_in.npy
arg_in: 2 float 1.5
arg_in: 3 float 0.25
arg_in: 4 uint 7
arg_in: 5 buffer uint[7] repeat 0
arg_out: 5 buffer uint[7] file data/histogram_7.npy
!*/
