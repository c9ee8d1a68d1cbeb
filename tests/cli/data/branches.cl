// Loops, a call, and every common use of a lane mask: compare, select, carry, divide, wide multiply.
__attribute__((noinline)) long mix_bits(long a, long b) {
    return a > b ? a * b + 7 : a - b;
}

kernel void branches(global long *v, global float *f, int n) {
    size_t id = get_global_id(0);
    for (int i = 0; i < n; i++) {
        if (v[id + i] > 3)
            v[id] += mix_bits(v[i], i) / v[i + 1];
        f[id] = f[i] < 2.0f ? (double)f[i + 1] / f[i + 2] : f[id];
    }
}

kernel void second(global int *v) {
    v[0] = 0x12345678;
}
