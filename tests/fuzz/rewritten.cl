// Each kernel has something that retargeting SPIR-V rewrites, and is a seed of its own.
#if SEED == 1
kernel void dimensions(global size_t *out, uint d) { *out = get_global_id(d); }
#elif SEED == 2
kernel void volatiles(global int *out, int i) {
    volatile int slots[4];
    slots[i] = 7;
    *out = slots[1];
}
#elif SEED == 3
kernel void strings(int n) { printf("%s %d %s\n", "four", n, ""); }
#elif SEED == 4
kernel void copies(global int *from, local int *to) {
    event_t event = async_work_group_strided_copy(to, from, 4, 2, 0);
    event = async_work_group_copy(from, to, 4, event);
    wait_group_events(1, &event);
}
#elif SEED == 5
kernel void pointers(global float4 *out, local int *shared, global ulong *number) {
    float4 whole;
    *out = fract(*out, &whole) + whole;
    *number = (ulong)shared + atomic_add((local int *)*number, 1) + (to_private((float4 *)&whole) != 0);
}
#endif
