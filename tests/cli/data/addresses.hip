// Each way in which HIP code comes to hold an address.
#include <hip/hip_runtime.h>

__device__ int zero;
__constant__ int squares[4] = {0, 1, 4, 9};
static __device__ int tens[3] = {10, 20, 30};
__device__ int *places[2] = {&tens[2], &zero};

__device__ __noinline__ int square(int i) {
    return squares[i & 3];
}

__device__ __noinline__ int negate(int i) {
    return -i;
}

__device__ int (*functions[2])(int) = {square, negate};

template <typename T> __global__ void apply(T *out) {
    __shared__ T shared[4];
    int i = threadIdx.x;
    shared[i] = functions[i & 1](i);
    __syncthreads();
    out[i] = shared[i ^ 1] + *places[i & 1];
}
template __global__ void apply<int>(int *);

extern "C" __global__ void report(int *out) {
    out[threadIdx.x] = square(threadIdx.x) ^ 0x12340;
    if (threadIdx.x == 3)
        printf("last %d\n", square(3));
}
