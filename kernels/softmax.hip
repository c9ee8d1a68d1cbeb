// The softmax of each row of a row-major matrix. Launch with one group of GROUP work-items for each row.
// The tests allow 8 ulp, for the errors of exp, the sum and the division together.

#include <hip/hip_runtime.h>

constexpr unsigned GROUP = 128;

// Gives every thread the result for the whole group.
template <typename Operation>
static __device__ float combine(float value, Operation operation) {
    __shared__ float partial[GROUP];
    partial[threadIdx.x] = value;
    __syncthreads();
    for (unsigned step = GROUP / 2; step > 0; step /= 2) {
        if (threadIdx.x < step)
            partial[threadIdx.x] = value = operation(value, partial[threadIdx.x + step]);
        __syncthreads();
    }
    return partial[0];
}

extern "C" __global__ __launch_bounds__(GROUP)
void softmax(unsigned columns, const float *__restrict__ in, float *__restrict__ out) {
    in += (size_t)blockIdx.x * columns;
    out += (size_t)blockIdx.x * columns;

    // Subtracting the maximum keeps exp from overflowing.
    float highest = -__builtin_inff();
    for (unsigned i = threadIdx.x; i < columns; i += GROUP)
        highest = fmaxf(highest, in[i]);
    highest = combine(highest, [](float a, float b) { return fmaxf(a, b); });

    float sum = 0.0f;
    for (unsigned i = threadIdx.x; i < columns; i += GROUP) {
        out[i] = expf(in[i] - highest);
        sum += out[i];
    }
    sum = combine(sum, [](float a, float b) { return a + b; });

    for (unsigned i = threadIdx.x; i < columns; i += GROUP)
        out[i] /= sum;
}

/*!
[config]
name: softmax
kernel_name: softmax
local_size: 128 1 1

[test]
name: rows longer than a group
global_size: 896 1 1
arg_in: 0 uint 300
arg_in: 1 buffer float[2100] file data/softmax_in.npy
arg_out: 2 buffer float[2100] file data/softmax_300.npy tolerance 8 ulp

[test]
name: rows shorter than a wave
global_size: 5376 1 1
arg_in: 0 uint 50
arg_in: 1 buffer float[2100] file data/softmax_in.npy
arg_out: 2 buffer float[2100] file data/softmax_50.npy tolerance 8 ulp
!*/
