/*!
[config]
name: groups that wait for one another
local_size: 128

# After a meeting with each neighbour, every item has seen 1 + 2 + ... + 12.
[test]
name: a barrier for the grid
kernel_name: pass_round
global_size: 1536
arg_out: 0 buffer int[1536] repeat 78
arg_in:  1 buffer int[1536] repeat 0
arg_in:  2 buffer uint[1] 0

[test]
name: a scan that looks back
kernel_name: scan
global_size: 5120
arg_out: 0 buffer uint[5120] repeat 0
arg_in:  1 buffer ulong[40] repeat 0

[test]
name: each group waits for the next
kernel_name: count_down
global_size: 1024
arg_in:  0 buffer int[8] repeat 0
arg_out: 0 buffer int[8] 8 7 6 5 4 3 2 1

[test]
name: a lock, whose holder sleeps
kernel_name: take_turns
global_size: 1024
arg_in:  0 buffer int[1] 0
arg_out: 0 buffer int[1] 36
arg_in:  1 buffer int[1] 0
!*/

#pragma OPENCL EXTENSION cl_khr_int64_base_atomics : enable
#pragma OPENCL EXTENSION cl_khr_int64_extended_atomics : enable

static void meet(global atomic_uint *arrivals, uint meeting) {
    barrier(CLK_GLOBAL_MEM_FENCE);
    if (get_local_id(0) == 0) {
        atomic_fetch_add(arrivals, 1);
        while (atomic_load(arrivals) < meeting * get_num_groups(0))
            ;
    }
    barrier(CLK_GLOBAL_MEM_FENCE);
}

kernel void pass_round(global int *sums, global int *mail, global atomic_uint *arrivals) {
    size_t id = get_global_id(0);
    int held = get_group_id(0) + 1, sum = 0;
    for (uint round = 0; round < get_num_groups(0); round++) {
        mail[id] = held;
        meet(arrivals, 2 * round + 1);
        held = mail[(id + get_local_size(0)) % get_global_size(0) ^ 64];
        sum += held;
        meet(arrivals, 2 * round + 2);
    }
    sums[id] = sum;
}

// A tile's state is a flag and a sum in one word: first its own sum, and then that of all tiles up to it.
#define OWN (1UL << 32)
#define ALL (2UL << 32)

// Sums the items' numbers, and gives the distance from Gauss's formula.
kernel void scan(global uint *errors, global atomic_ulong *tiles) {
    local uint sums[128], before;
    uint id = get_global_id(0), item = get_local_id(0), tile = get_group_id(0), sum = id;
    for (uint step = 1; step < 128; step *= 2) {
        sums[item] = sum;
        barrier(CLK_LOCAL_MEM_FENCE);
        sum += item >= step ? sums[item - step] : 0;
        barrier(CLK_LOCAL_MEM_FENCE);
    }
    if (item == 127) {
        atomic_store(&tiles[tile], OWN | sum);
        uint earlier = 0;
        ulong state = 0;
        for (uint back = tile; back > 0 && state < ALL; back -= state != 0) {
            state = atomic_load(&tiles[back - 1]);
            earlier += (uint)state;
        }
        atomic_store(&tiles[tile], ALL | (earlier + sum));
        before = earlier;
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    errors[id] = before + sum - id * (id + 1) / 2;
}

kernel void count_down(volatile global int *counts) {
    size_t group = get_group_id(0);
    int next = 0;
    if (get_local_id(0) != 0)
        return;
    while (group + 1 < get_num_groups(0) && next == 0)
        next = counts[group + 1];
    counts[group] = next + 1;
}

kernel void take_turns(global int *total, global atomic_int *lock) {
    if (get_local_id(0) != 0)
        return;
    while (atomic_exchange(lock, 1))
        ;
    int seen = *total;
    for (int nap = 0; nap < 50; nap++)
        __builtin_amdgcn_s_sleep(1);
    *total = seen + get_group_id(0) + 1;
    atomic_store(lock, 0);
}
