// Adds n integers to *total. Launch with any number of groups of GROUP work-items.

#define GROUP 256

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void reduce_sum(uint n, __global const int *values, __global int *total) {
    __local int sums[GROUP];
    const uint item = get_local_id(0);

    int sum = 0;
    for (size_t i = get_global_id(0); i < n; i += get_global_size(0))
        sum += values[i];
    sums[item] = sum;

    for (uint step = GROUP / 2; step > 0; step /= 2) {
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item < step)
            sums[item] += sums[item + step];
    }
    if (item == 0)
        atomic_add(total, sums[0]);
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

[test]
name: a global offset skips the first values
global_size: 256 1 1
global_offset: 3 0 0
arg_in: 0 uint 7
arg_in: 1 buffer int[7] 1 2 4 8 16 32 64
arg_in: 2 buffer int[1] 0
arg_out: 2 buffer int[1] 120
!*/
