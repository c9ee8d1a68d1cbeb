// The sum of each row of a bfloat16 matrix, added in float, with the tiles of cooperative groups. Launch one
// group of GROUP work-items for each row.
// It is a whole program too: hipcc builds main(), and hsacc passes over it.

#include <hip/hip_runtime.h>

#include <hip/hip_bf16.h>
#include <hip/hip_cooperative_groups.h>

#include <array>
#include <cstddef>
#include <cstdint>
#include <iostream>
#include <vector>

namespace cg = cooperative_groups;

constexpr unsigned GROUP = 128;
constexpr unsigned TILE = 32; // fits every wave

extern "C" __global__ __launch_bounds__(GROUP)
void sum_rows(std::uint32_t width, const __hip_bfloat16 *values, float *sums) {
    __shared__ std::array<float, GROUP / TILE> tile_sums;
    const auto group = cg::this_thread_block();
    const auto tile = cg::tiled_partition<TILE>(group);
    const std::size_t row = group.group_index().x;

    float sum = 0;
    for (std::uint32_t column = group.thread_rank(); column < width; column += GROUP)
        sum += __bfloat162float(values[row * width + column]);
    for (unsigned step = TILE / 2; step > 0; step /= 2)
        sum += tile.shfl_down(sum, step);
    if (tile.thread_rank() == 0)
        tile_sums[group.thread_rank() / TILE] = sum;
    group.sync();

    if (group.thread_rank() == 0) {
        float total = 0;
        for (const float tile_sum : tile_sums)
            total += tile_sum;
        sums[row] = total;
    }
}

int main() {
    const std::vector<__hip_bfloat16> row(200, __float2bfloat16(0.5f));
    const std::size_t size = row.size() * sizeof row[0];
    __hip_bfloat16 *values;
    float *on_gpu, sum;
    if (hipMalloc(&values, size) != hipSuccess || hipMalloc(&on_gpu, sizeof sum) != hipSuccess ||
        hipMemcpy(values, row.data(), size, hipMemcpyDefault) != hipSuccess)
        return 1;
    sum_rows<<<1, GROUP>>>(row.size(), values, on_gpu);
    if (hipMemcpy(&sum, on_gpu, sizeof sum, hipMemcpyDefault) != hipSuccess)
        return 1;
    std::cout << row.size() << " halves are " << sum << '\n';
}

/*!
[config]
name: sum of bfloat16
device_regex: gfx942|gfx950|gfx1[12]
kernel_name: sum_rows
local_size: 128

[test]
name: three rows, each longer than a group
global_size: 384
arg_in: 0 uint 300
arg_in: 1 buffer ushort[900] file ../data/bf16_in.npy
arg_out: 2 buffer float[3] file ../data/bf16_sum_300.npy

[test]
name: eighteen short rows
global_size: 2304
arg_in: 0 uint 50
arg_in: 1 buffer ushort[900] file ../data/bf16_in.npy
arg_out: 2 buffer float[18] file ../data/bf16_sum_50.npy
!*/
