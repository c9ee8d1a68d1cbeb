/*!
[config]
name: the barriers and semaphores of the whole GPU
device_regex: gfx(8|90|10|11)
global_size: 6
local_size: 1

# Each of six has seen 1 + 2 + ... + 6.
[test]
name: a barrier
kernel_name: pass_round
arg_in:  0 buffer int[1] 0
arg_in:  1 buffer int[6] repeat 0
arg_out: 2 buffer int[6] repeat 21

[test]
name: a semaphore as a lock
kernel_name: take_turns
arg_in:  0 buffer int[1] 0
arg_in:  1 buffer int[1] 0
arg_out: 1 buffer int[1] 21

[test]
name: a semaphore that is raised by many at once
kernel_name: announce
arg_in:  0 buffer int[1] 0
arg_in:  1 buffer int[6] repeat 0
arg_out: 1 buffer int[6] repeat 9
!*/

// A runtime does this in a kernel of its own.
static void set_up(global atomic_int *is_ready, uint count, uint resource) {
    if (get_group_id(0) == 0) {
        __builtin_amdgcn_ds_gws_init(count, resource);
        atomic_store(is_ready, 1);
    }
    while (!atomic_load(is_ready))
        ;
}

#define FENCED(call) (mem_fence(CLK_GLOBAL_MEM_FENCE), call, mem_fence(CLK_GLOBAL_MEM_FENCE))

kernel void pass_round(global atomic_int *is_ready, global int *mail, global int *sums) {
    int group = get_group_id(0), held = group + 1, sum = 0;
    set_up(is_ready, 5, 3);
    for (int round = 0; round < 6; round++) {
        mail[group] = held;
        FENCED(__builtin_amdgcn_ds_gws_barrier(5, 3));
        sum += held = mail[(group + 1) % 6];
        FENCED(__builtin_amdgcn_ds_gws_barrier(5, 3));
    }
    sums[group] = sum;
}

kernel void take_turns(global atomic_int *is_ready, global int *total) {
    set_up(is_ready, 1, 4);
    FENCED(__builtin_amdgcn_ds_gws_sema_p(4));
    int seen = *total;
    for (int nap = 0; nap < 50; nap++)
        __builtin_amdgcn_s_sleep(1);
    *total = seen + get_group_id(0) + 1;
    FENCED(__builtin_amdgcn_ds_gws_sema_v(4));
}

kernel void announce(global atomic_int *is_ready, global int *news) {
    set_up(is_ready, 0, 5);
    if (get_group_id(0) == 5) {
        news[5] = 9;
        FENCED(__builtin_amdgcn_ds_gws_sema_br(5, 5));
    } else {
        FENCED(__builtin_amdgcn_ds_gws_sema_p(5));
        news[get_group_id(0)] = news[5];
    }
}
