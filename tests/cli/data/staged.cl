// Reverses each group's values through SIZE words of LDS.
__kernel __attribute__((reqd_work_group_size(SIZE, 1, 1))) void staged(__global int *out) {
    __local int words[SIZE];
    words[get_local_id(0)] = SIZE;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(0)] = words[SIZE - 1 - get_local_id(0)];
}
