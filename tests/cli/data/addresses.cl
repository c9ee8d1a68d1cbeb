// Each way in which OpenCL code comes to hold an address. Build it as CL2.0.
constant int primes[4] = {2, 3, 5, 7};
global int first = 100, second = 200;
global int *global choices[2] = {&first, &second};
global int zeros[4];

__attribute__((noinline)) int prime(int i) {
    return primes[i & 3];
}

__attribute__((noinline)) int sum_of_primes(int count) {
    int sum = 0;
    for (int i = 0; i < count; i++)
        sum += prime(i);
    return sum;
}

kernel void gather(global int *out) {
    local int shared[4];
    int i = get_local_id(0);
    shared[i] = sum_of_primes(i + 1);
    barrier(CLK_LOCAL_MEM_FENCE);
    out[i] = shared[3 - i] + *choices[i & 1] + zeros[i]++;
}

kernel void report(global int *out) {
    int i = get_global_id(0);
    out[i] = prime(i) ^ 0x12340;
    if (i == 3)
        printf("last; \"%d\"\n", prime(i));
}
