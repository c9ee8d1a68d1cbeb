/*!
[config]
name: calls, stacks and waves that wait for each other

[test]
name: recursion to a different depth in each lane
kernel_name: recursion
global_size: 12 0 0
arg_out: 0 buffer int[12] 0 1 1 2 3 5 8 13 21 34 55 89

[test]
name: a table of functions, reached through relocations
kernel_name: indirect
global_size: 6 0 0
arg_out: 0 buffer int[6] 0 1 -2 6 16 -5

[test]
name: the first wave spins until the last one has run
kernel_name: spin
global_size: 256 0 0
local_size: 256 0 0
arg_in: 0 buffer int[2] 0 0
arg_out: 0 buffer int[2] 7 8

[test]
name: float and 64-bit atomics from many groups
kernel_name: atomics
global_size: 4096 0 0
local_size: 128 0 0
arg_in: 0 buffer float[1] 0
arg_in: 1 buffer ulong[1] 0
arg_out: 0 buffer float[1] 2048
arg_out: 1 buffer ulong[1] 0x7ff80000000000
!*/

__device__ __noinline__ int fibonacci(int n) {
    return n < 2 ? n : fibonacci(n - 1) + fibonacci(n - 2);
}

__global__ void recursion(int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = fibonacci(i);
}

__device__ int twice(int x) { return 2 * x; }
__device__ int square(int x) { return x * x; }
__device__ int negated(int x) { return -x; }
__device__ int (*functions[])(int) = {twice, square, negated};

__global__ void indirect(int *out) {
    int i = blockIdx.x * blockDim.x + threadIdx.x;
    out[i] = functions[i % 3](i);
}

__global__ void spin(int *flags) {
    if (threadIdx.x == 255)
        atomicExch(&flags[0], 7);
    if (threadIdx.x == 0) {
        while (atomicAdd(&flags[0], 0) == 0) {
        }
        flags[1] = flags[0] + 1;
    }
}

__global__ void atomics(float *sum, unsigned long long *total) {
    __shared__ float partial;
    if (threadIdx.x == 0)
        partial = 0;
    __syncthreads();
    atomicAdd(&partial, 0.5f);
    __syncthreads();
    if (threadIdx.x == 0)
        atomicAdd(sum, partial);
    atomicAdd(total, (unsigned long long)(blockIdx.x * blockDim.x + threadIdx.x) << 32);
}
