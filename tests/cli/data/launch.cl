kernel void scale(float factor, global const float *x, global float *y) {
    y[get_global_id(0)] += factor * x[get_global_id(0)];
}

kernel void reverse(int3 add, local int *shared, global int *none, global int *out) {
    int i = get_local_id(0);
    shared[i] = i + add.x * add.y + add.z;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[get_global_id(1) * 4 + i] = shared[3 - i] + (none != 0) + 100 * get_global_id(1);
}

kernel void say(int n) { printf("n is %d\n", n); }

kernel void spin(global volatile int *flag) {
    while (*flag == 0) {
    }
}
