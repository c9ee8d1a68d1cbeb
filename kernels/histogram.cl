// Adds each of n values to counts[floor((value - low) * scale)], unless it is NaN or outside the bins.
// Launch with any sizes, and 4 bytes of LDS for each bin.

__kernel void histogram(uint n, __global const float *values, float low, float scale, uint bins,
                        __global uint *counts, __local uint *group_counts) {
    for (uint bin = get_local_id(0); bin < bins; bin += get_local_size(0))
        group_counts[bin] = 0;
    barrier(CLK_LOCAL_MEM_FENCE);

    // Counting in LDS first leaves one global atomic for each bin and group.
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0)) {
        const float position = (values[i] - low) * scale;
        if (position >= 0.0f && position < bins)
            atomic_inc(&group_counts[(uint)position]);
    }
    barrier(CLK_LOCAL_MEM_FENCE);

    for (uint bin = get_local_id(0); bin < bins; bin += get_local_size(0))
        atomic_add(&counts[bin], group_counts[bin]);
}

/*!
[config]
name: histogram
kernel_name: histogram

[test]
name: more bins than work-items in a group
global_size: 384 1 1
local_size: 128 1 1
arg_in: 0 uint 1000
arg_in: 1 buffer float[1000] file data/histogram_in.npy
arg_in: 2 float -10
arg_in: 3 float 8
arg_in: 4 uint 300
arg_in: 5 buffer uint[300] repeat 0
arg_out: 5 buffer uint[300] file data/histogram_300.npy
arg_in: 6 local 1200

[test]
name: few bins, much contention
global_size: 1152 1 1
local_size: 192 1 1
arg_in: 0 uint 1000
arg_in: 1 buffer float[1000] file data/histogram_in.npy
arg_in: 2 float 1.5
arg_in: 3 float 0.25
arg_in: 4 uint 7
arg_in: 5 buffer uint[7] repeat 0
arg_out: 5 buffer uint[7] file data/histogram_7.npy
arg_in: 6 local 28

[test]
name: a global offset skips the first values
global_size: 2 1 1
local_size: 1 1 1
global_offset: 3 0 0
arg_in: 0 uint 7
arg_in: 1 buffer float[7] 0 0 1 1 2 2 2
arg_in: 2 float 0
arg_in: 3 float 1
arg_in: 4 uint 3
arg_in: 5 buffer uint[3] 10 20 30
arg_out: 5 buffer uint[3] 10 21 33
arg_in: 6 local 12
!*/
