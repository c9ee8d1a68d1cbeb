/*!
[config]
name: work-group numbers
dimensions: 3
local_size: 1 1 1

[test]
name: all three
kernel_name: all_three
global_size: 2 2 2
arg_out: 0 buffer int[8] 0 1 10 11 100 101 110 111

# gfx12 keeps y and z in one register.
[test]
name: y, in a kernel that does not ask for z
kernel_name: only_y
global_size: 1 2 3
arg_in: 0 buffer int[2] 0 0
arg_out: 0 buffer int[2] 3 3
!*/

kernel void all_three(global int *out) {
    int x = get_group_id(0), y = get_group_id(1), z = get_group_id(2);
    out[4 * z + 2 * y + x] = 100 * z + 10 * y + x;
}

kernel void only_y(global int *counts) {
    atomic_inc(&counts[get_group_id(1)]);
}
