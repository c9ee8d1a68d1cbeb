// The inclusive prefix sums of n integers, in three steps:
//   1. scan_groups scans each GROUP values by themselves, and writes their total.
//   2. The totals are scanned, by these same steps if there are more than GROUP of them.
//   3. scan_add_offsets adds to each group the sum of all earlier ones.
// Launch both with groups of GROUP work-items, and a global size of n rounded up to a multiple of that.

#include <hip/hip_runtime.h>

constexpr unsigned GROUP = 1024;
constexpr unsigned SMALLEST_WAVE = 32;

extern "C" __global__ __launch_bounds__(GROUP)
void scan_groups(unsigned n, const int *values, int *sums, int *totals) {
    __shared__ int wave_totals[GROUP / SMALLEST_WAVE];
    const unsigned lane = threadIdx.x % warpSize, wave = threadIdx.x / warpSize;
    const size_t i = (size_t)blockIdx.x * GROUP + threadIdx.x;

    int sum = i < n ? values[i] : 0;
    for (unsigned step = 1; step < warpSize; step *= 2) {
        const int before = __shfl_up(sum, step);
        if (lane >= step)
            sum += before;
    }

    if (lane == warpSize - 1)
        wave_totals[wave] = sum;
    __syncthreads();
    for (unsigned earlier = 0; earlier < wave; earlier++)
        sum += wave_totals[earlier];

    if (i < n)
        sums[i] = sum;
    if (threadIdx.x == GROUP - 1)
        totals[blockIdx.x] = sum;
}

extern "C" __global__ __launch_bounds__(GROUP)
void scan_add_offsets(unsigned n, int *sums, const int *scanned_totals) {
    const size_t i = (size_t)blockIdx.x * GROUP + threadIdx.x;
    if (blockIdx.x > 0 && i < n)
        sums[i] += scanned_totals[blockIdx.x - 1];
}

/*!
[config]
name: scan
global_size: 3072 1 1
local_size: 1024 1 1

[test]
name: step 1, each group by itself
kernel_name: scan_groups
arg_in: 0 uint 2100
arg_in: 1 buffer int[2100] file data/integers.npy
arg_out: 2 buffer int[2100] file data/scan_groups.npy
arg_out: 3 buffer int[3] file data/scan_totals.npy

[test]
name: step 2, the totals
kernel_name: scan_groups
global_size: 1024 1 1
arg_in: 0 uint 3
arg_in: 1 buffer int[3] file data/scan_totals.npy
arg_out: 2 buffer int[3] file data/scan_offsets.npy
arg_out: 3 buffer int[1] file data/reduce_sum.npy

[test]
name: step 3, the earlier groups
kernel_name: scan_add_offsets
arg_in: 0 uint 2100
arg_in: 1 buffer int[2100] file data/scan_groups.npy
arg_out: 1 buffer int[2100] file data/scan_whole.npy
arg_in: 2 buffer int[3] file data/scan_offsets.npy
!*/
