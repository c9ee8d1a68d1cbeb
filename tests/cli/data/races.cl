// Each kernel has a race, unless FIXED is defined. They run as two groups of 128.
#define KERNEL(name) kernel void name(global int *out)
#define L get_local_id(0)
#define G get_global_id(0)
#ifdef FIXED
#define EITHER(wrong, right) right
#else
#define EITHER(wrong, right) wrong
#endif
#define SYNC barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)

KERNEL(read_too_soon) {
    local int tile[128];
    tile[L] = G;
    EITHER(, SYNC);
    out[G] = tile[127 - L];
}

KERNEL(overwrite_too_soon) {
    local int tile[128];
    int sum = 0;
    for (int round = 0; round < 2; round++) {
        tile[L] = G + round;
        SYNC;
        sum += tile[127 - L];
        EITHER(, SYNC);
    }
    out[G] = sum;
}

KERNEL(lanes_collide) {
    if (G < 2)
        out[3] = EITHER(G + 1, 1);
}

KERNEL(groups_collide) {
    if (L == 0)
        out[EITHER(5, G)] = G + 1;
}

KERNEL(plain_sum) {
    if (L == 0)
        EITHER(out[2] += 1, atomic_inc(&out[2]));
}

KERNEL(late_reset) {
    local int count;
    if (L == 0)
        count = 0;
    EITHER(, SYNC);
    atomic_add(&count, L + 1);
    SYNC;
    out[G] = count;
}

KERNEL(bytes_overlap) {
    if (L % 64 == 0)
        ((global char *)out)[EITHER(G / 128 * 2 + 1, G / 64)] = G / 64 + 1;
}

KERNEL(last_group_sums) {
    local int is_last;
    out[G + 1] = G + 1;
    SYNC;
    if (L == 0)
        is_last = EITHER(atomic_inc(out), atomic_fetch_add((global atomic_int *)out, 1)) == 1;
    SYNC;
    if (is_last)
        out[G + 1] = out[L + 1] + 1000;
}

KERNEL(lock) {
    global atomic_int *held = (global atomic_int *)out;
    if (L % 64 != 0)
        return;
    EITHER(, while (atomic_exchange(held, 1)){});
    out[1] += G + 1;
    EITHER(, atomic_store(held, 0));
}

KERNEL(flag_in_lds) {
    local atomic_int ready;
    local int message;
    if (L == 0)
        atomic_init(&ready, 0);
    SYNC;
    if (L == 64) {
        message = G;
        atomic_store_explicit(&ready, 1, memory_order_release, memory_scope_work_group);
    }
    if (L == 0) {
#define READY atomic_load_explicit(&ready, memory_order_acquire, memory_scope_work_group)
        EITHER(, if (G == 0) while (!READY){} else while (!(READY & 1)){});
        out[G] = message;
    }
}

KERNEL(same_value) {
    local int tile[128];
    tile[L] = 1;
    SYNC;
    out[G] = tile[127 - L];
    EITHER(, SYNC);
    ((volatile local int *)tile)[L] = 1;
}

KERNEL(unrelated_atomic) {
    local int message, first, second;
    if (L == 0)
        first = second = 0;
    SYNC;
    if (L == 0) {
        message = G;
        atomic_inc(&first);
    }
    EITHER(, SYNC);
    if (L == 64)
        out[G] = atomic_inc(&second) + *(volatile local int *)&message;
}

KERNEL(narrow_scope) {
    global atomic_int *count = (global atomic_int *)out;
    if (L != 0)
        return;
    out[1 + G] = G + 1;
    if (atomic_fetch_add_explicit(count, 1, memory_order_acq_rel, EITHER(memory_scope_work_group, memory_scope_device)))
        out[2] = out[129 - G];
}

KERNEL(only_tested) {
    local int found;
    if (L == 0)
        found = 0;
    SYNC;
    if (L == 3)
        found = 1;
    EITHER(, SYNC);
    if (L >= 64)
        out[G] = found ? 10 : 20;
}

KERNEL(only_compared) {
    local int tile[128];
    tile[L] = 128 - L;
    EITHER(, SYNC);
    if (L >= 64)
        out[G] = max(tile[L - 64], 1000 + out[G]);
}

KERNEL(shared_state) {
    global atomic_int *state = (global atomic_int *)out;
    if (L % 64 != 0)
        return;
    int seen = EITHER(out[1], atomic_load_explicit(state + 1, memory_order_relaxed, memory_scope_device));
    EITHER(out[0] = G + seen, atomic_store_explicit(state, G + seen, memory_order_relaxed, memory_scope_device));
}
