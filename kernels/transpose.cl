// Transposes a row-major matrix. Launch with TILE x TILE work-groups, and a global size of (columns, rows)
// rounded up to multiples of TILE.

#define TILE 16

__kernel __attribute__((reqd_work_group_size(TILE, TILE, 1)))
void transpose(uint rows, uint columns, __global const float *restrict in, __global float *restrict out) {
    __local float tile[TILE][TILE + 1]; // the padding spreads a column over the banks
    const uint x = get_local_id(0), y = get_local_id(1);
    const uint left = get_group_id(0) * TILE, top = get_group_id(1) * TILE;

    // Going through the tile lets neighbouring work-items both read and write neighbouring addresses.
    if (top + y < rows && left + x < columns)
        tile[y][x] = in[(size_t)(top + y) * columns + left + x];
    barrier(CLK_LOCAL_MEM_FENCE);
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
