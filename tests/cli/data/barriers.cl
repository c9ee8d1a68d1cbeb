// Kernels in which part of a group misses a barrier, unless FIXED is defined.

// What decides: the same for a whole group only once it is fixed, which the compiler cannot tell.
#ifdef FIXED
#define ITEM (((volatile __global int *)data)[256] + 1)
#else
#define ITEM ((int)get_local_id(0))
#endif

#define WORK(value) ((volatile __global int *)data)[get_local_id(0)] = (value)
#define BARRIER barrier(CLK_LOCAL_MEM_FENCE)

__kernel void early_return(__global int *data) {
    if (ITEM >= 64)
        return;
    BARRIER;
    WORK(1);
}

__kernel void some_lanes(__global int *data) {
    if (ITEM % 2)
        BARRIER;
    WORK(1);
}

__kernel void no_lanes(__global int *data) {
    if (ITEM >= 64)
        BARRIER;
    WORK(1);
}

__kernel void trip_count(__global int *data) {
    for (int left = ITEM / 64; left >= 0; left--) {
        WORK(left);
        BARRIER;
    }
}

__kernel void two_barriers(__global int *data) {
    if (ITEM < 64) {
        WORK(1);
        BARRIER;
        WORK(2);
    } else {
        atomic_inc(data + 257);
        BARRIER;
        atomic_dec(data + 257);
    }
}

__attribute__((noinline)) void meet(void) {
    BARRIER;
}

__kernel void two_calls(__global int *data) {
    if (ITEM < 64) {
        WORK(1);
        meet();
        WORK(2);
    } else {
        atomic_inc(data + 257);
        meet();
        atomic_dec(data + 257);
    }
}
