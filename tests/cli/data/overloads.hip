#include <hip/hip_runtime.h>

namespace blas {
template <class T> __global__ void scale(T *v) {
    v[0] *= 3;
}
template __global__ void scale<float>(float *);
template __global__ void scale<int>(int *);
} // namespace blas

__global__ void fill(int *v) {
    v[0] = 1;
}
__global__ void fill(float *v, float x) {
    v[0] = x;
}
