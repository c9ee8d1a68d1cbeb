// Transposes a row-major matrix. Launch with TILE x TILE work-groups, and a global size of (columns, rows)
// rounded up to multiples of TILE.

#include <hip/hip_runtime.h>

constexpr unsigned TILE = 16;

extern "C" __global__ __launch_bounds__(TILE * TILE)
void transpose(unsigned rows, unsigned columns, const float *__restrict__ in, float *__restrict__ out) {
    __shared__ float tile[TILE][TILE + 1]; // the padding spreads a column over the banks
    const unsigned x = threadIdx.x, y = threadIdx.y;
    const unsigned left = blockIdx.x * TILE, top = blockIdx.y * TILE;

    // Going through the tile lets neighbouring work-items both read and write neighbouring addresses.
    if (top + y < rows && left + x < columns)
        tile[y][x] = in[(size_t)(top + y) * columns + left + x];
    __syncthreads();
    if (left + y < columns && top + x < rows)
        out[(size_t)(left + y) * rows + top + x] = tile[x][y];
}

/*!
[config]
name: transpose
kernel_name: transpose
dimensions: 2
local_size: 16 16 1

[test]
name: wide
global_size: 48 32 1
arg_in: 0 uint 21
arg_in: 1 uint 37
arg_in: 2 buffer float[777] file data/transpose_in.npy
arg_out: 3 buffer float[777] file data/transpose_out.npy

[test]
name: tall
global_size: 32 48 1
arg_in: 0 uint 37
arg_in: 1 uint 21
arg_in: 2 buffer float[777] file data/transpose_out.npy
arg_out: 3 buffer float[777] file data/transpose_in.npy
!*/
