// Needs no header. Each block reverses its part of x through LDS; a counter counts the threads.
#define DEVICE __attribute__((device))

struct Step {
    float scale;
    int count;
};

__attribute__((constant)) float offsets[4] = {0, 100, 200, 300};

DEVICE __attribute__((noinline)) float pick(const float *values, int index) { return values[index]; }

extern "C" __attribute__((global)) void reverse(float *y, const float *x, Step step, int *threads) {
    __attribute__((shared)) float tile[512];
    int size = __builtin_amdgcn_workgroup_size_x();
    int lane = __builtin_amdgcn_workitem_id_x();
    int i = __builtin_amdgcn_workgroup_id_x() * size + lane;
    float powers[2] = {x[i], x[i] * x[i]};
    tile[lane] = __builtin_sqrtf(pick(powers, 1));
    __builtin_amdgcn_fence(__ATOMIC_RELEASE, "workgroup");
    __builtin_amdgcn_s_barrier();
    __builtin_amdgcn_fence(__ATOMIC_ACQUIRE, "workgroup");
    if (i < step.count)
        y[i] = __builtin_fmaf(step.scale, tile[size - 1 - lane], offsets[i & 3]);
    __hip_atomic_fetch_add(threads, 1, __ATOMIC_RELAXED, __HIP_MEMORY_SCOPE_AGENT);
}
