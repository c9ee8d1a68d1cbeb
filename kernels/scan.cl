// The inclusive prefix sums of n integers, in three steps:
//   1. scan_groups scans each GROUP values by themselves, and writes their total.
//   2. The totals are scanned, by these same steps if there are more than GROUP of them.
//   3. scan_add_offsets adds to each group the sum of all earlier ones.
// Launch both with groups of GROUP work-items, and a global size of n rounded up to a multiple of that.

#define GROUP 1024

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void scan_groups(uint n, __global const int *values, __global int *sums, __global int *totals) {
    __local int partial[GROUP];
    const uint item = get_local_id(0);
    const size_t i = get_global_id(0);

    int sum = i < n ? values[i] : 0;
    for (uint step = 1; step < GROUP; step *= 2) {
        partial[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        if (item >= step)
            sum += partial[item - step];
        barrier(CLK_LOCAL_MEM_FENCE);
    }

    if (i < n)
        sums[i] = sum;
    if (item == GROUP - 1)
        totals[get_group_id(0)] = sum;
}

__kernel __attribute__((reqd_work_group_size(GROUP, 1, 1)))
void scan_add_offsets(uint n, __global int *sums, __global const int *scanned_totals) {
    const size_t i = get_global_id(0), group = get_group_id(0);
    if (group > 0 && i < n)
        sums[i] += scanned_totals[group - 1];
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
