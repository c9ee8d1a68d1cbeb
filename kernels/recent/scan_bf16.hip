// The inclusive prefix sums of each row of a bfloat16 matrix, added in float and rounded once, with rocPRIM's
// block scan. Launch one group of GROUP work-items for each row.
// It is a whole program too: hipcc builds main(), and hsacc passes over it.

#include <hip/hip_runtime.h>

#include <hip/hip_bf16.h>
#include <hip/hip_cooperative_groups.h>
#include <rocprim/block/block_scan.hpp>

#include <cstddef>
#include <cstdint>
#include <functional>
#include <iostream>
#include <vector>

constexpr unsigned GROUP = 128;

extern "C" __global__ __launch_bounds__(GROUP)
void scan_rows(std::uint32_t width, const __hip_bfloat16 *values, __hip_bfloat16 *sums) {
    const auto group = cooperative_groups::this_thread_block();
    const std::size_t row = std::size_t{group.group_index().x} * width;

    float earlier = 0;
    for (std::uint32_t start = 0; start < width; start += GROUP) {
        const std::uint32_t column = start + group.thread_rank();
        const float value = column < width ? __bfloat162float(values[row + column]) : 0;
        float sum, total;
        rocprim::block_scan<float, GROUP>().inclusive_scan(value, sum, total, std::plus<float>());
        if (column < width)
            sums[row + column] = __float2bfloat16(earlier + sum);
        earlier += total;
        group.sync(); // before the scan's LDS is used again
    }
}

int main() {
    constexpr std::uint32_t width = 200;
    std::vector<__hip_bfloat16> row(width, __float2bfloat16(0.5f));
    const std::size_t size = width * sizeof row[0];
    __hip_bfloat16 *on_gpu;
    if (hipMalloc(&on_gpu, size) != hipSuccess || hipMemcpy(on_gpu, row.data(), size, hipMemcpyDefault) != hipSuccess)
        return 1;
    scan_rows<<<1, GROUP>>>(width, on_gpu, on_gpu);
    if (hipMemcpy(row.data(), on_gpu, size, hipMemcpyDefault) != hipSuccess || hipFree(on_gpu) != hipSuccess)
        return 1;
    std::cout << width << " halves are " << __bfloat162float(row.back()) << '\n';
}

/*!
[config]
name: scan of bfloat16
# rocPRIM 6.4 refuses gfx950.
device_regex: gfx942|gfx1[12]
kernel_name: scan_rows
local_size: 128

[test]
name: three rows, each longer than a group
global_size: 384
arg_in: 0 uint 300
arg_in: 1 buffer ushort[900] file ../data/bf16_in.npy
arg_out: 2 buffer ushort[900] file ../data/bf16_scan_300.npy

[test]
name: eighteen short rows
global_size: 2304
arg_in: 0 uint 50
arg_in: 1 buffer ushort[900] file ../data/bf16_in.npy
arg_out: 2 buffer ushort[900] file ../data/bf16_scan_50.npy
!*/
