#!/bin/bash
# A C++ kernel's name gives its types; an extern "C" kernel needs TYPE:VALUE.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/arrays.sh"

cat >k.hip <<'END'
#include <hip/hip_runtime.h>
template <class T> __global__ void fill(T value, uint2 step, T *__restrict__ out) {
    extern __shared__ int shared[];
    shared[threadIdx.x] = step.x * threadIdx.x + step.y;
    __syncthreads();
    out[threadIdx.x] = value + shared[1 - threadIdx.x];
}
template __global__ void fill<double>(double, uint2, double *);
extern "C" __global__ void plain(float value, float *out) { *out = value * FACTOR; }
END
hsacc_ok -mcpu=gfx906 -DFACTOR=1 k.hip -o k.hsaco
fill=(run k.hsaco --kernel 'fill<double>' --global 2 --dynamic-lds 8 --arg 0.5 --arg '10,1')
hsacc_ok "${fill[@]}" --arg 'out:out.bin:double[2]'
raw expected.bin d 11.5 1.5
expect_same out.bin expected.bin
hsacc_misuse "${fill[@]}" --arg 'out:out.npy:float[4]'
expect_stderr 'float elements, but the kernel takes double\*'

hsacc_misuse run k.hsaco --kernel plain --global 1 --arg 2 --arg null
expect_stderr TYPE:VALUE
hsacc_misuse run k.hsaco --kernel plain --global 1 --arg double:2 --arg null
expect_stderr 'takes 4 bytes, not 8'
hsacc_ok run k.hip -DFACTOR=3 --kernel plain --global 1 --arg float:2 --arg 'out:out.bin:float[1]'
raw expected.bin f 6
expect_same out.bin expected.bin
