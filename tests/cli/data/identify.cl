// Says which target it was compiled for. The same text is OpenCL C and HIP.
#ifdef __HIP__
#define KERNEL extern "C" __attribute__((global))
#define GLOBAL
#else
#define KERNEL kernel
#define GLOBAL global
#endif

KERNEL void identify(GLOBAL int *results, int number) {
#if defined(__gfx803__)
    results[0] = 0x803;
#elif defined(__gfx906__)
    results[0] = 0x906;
#elif defined(__gfx90a__)
    results[0] = 0x90a;
#elif defined(__gfx942__)
    results[0] = 0x942;
#elif defined(__gfx1030__)
    results[0] = 0x1030;
#elif defined(__gfx1100__)
    results[0] = 0x1100;
#endif
    results[1] = 2 * number;
}
