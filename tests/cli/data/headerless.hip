// A kernel named NAME that compiles for device and host without HIP's headers, which is much faster.
struct dim3 {
    unsigned x, y, z;
};
extern "C" int hipLaunchKernel(const void *, dim3, dim3, void **, unsigned long, struct ihipStream_t *);

extern "C" __attribute__((global)) void NAME(int *out) {
    *out = 7;
}
