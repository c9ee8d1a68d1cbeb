/*!
[config]
name: gfx12's barrier, in two steps
device_regex: gfx12
global_size: 256
local_size: 128

[test]
name: a wave works on between its signal and its wait
kernel_name: overlap
arg_out: 0 buffer int[256] repeat 10

[test]
name: a wave's signal counts before it waits
kernel_name: signal_early
arg_out: 0 buffer int[256] repeat 7

[test]
name: one wave is the first at each opening
kernel_name: elect
arg_in:  0 buffer int[3] 0 0 0
arg_out: 0 buffer int[3] 2 2 2
!*/

#define SIGNAL() __asm volatile("s_wait_dscnt 0\n s_barrier_signal -1" : : : "memory")
#define WAIT() __asm volatile("s_barrier_wait -1" : : : "memory")

// Each wave's number goes round the group.
kernel void overlap(global int *out) {
    local int mail[128];
    int item = get_local_id(0), held = item / 32 + 1, sum = 0;
    for (int round = 0; round < 4; round++) {
        mail[item] = held;
        SIGNAL();
        sum += held;
        WAIT();
        held = mail[(item + 32) % 128];
        SIGNAL();
        WAIT();
    }
    out[get_global_id(0)] = sum;
}

// The first wave does not come to its wait until the last has passed its own.
kernel void signal_early(global int *out) {
    local atomic_int passed;
    int wave = __builtin_amdgcn_readfirstlane((int)get_local_id(0)) / 32;
    if (get_local_id(0) == 0)
        atomic_init(&passed, 0);
    barrier(CLK_LOCAL_MEM_FENCE);
    SIGNAL();
    while (wave == 0 && atomic_load(&passed) == 0)
        ;
    WAIT();
    if (get_local_id(0) == 127)
        atomic_exchange(&passed, 1);
    out[get_global_id(0)] = 7;
}

kernel void elect(global int *firsts) {
    for (int round = 0; round < 3; round++) {
        int is_first;
        __asm volatile("s_barrier_signal_isfirst -1\n s_wait_kmcnt 0\n s_cselect_b32 %0, 1, 0" : "=s"(is_first) : : "scc");
        WAIT();
        if (get_local_id(0) % 32 == 0)
            atomic_add(&firsts[round], is_first);
    }
}
