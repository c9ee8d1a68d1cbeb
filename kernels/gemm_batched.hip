// Many GEMMs of one shape. Launch as gemm.h says, with the number of products as the third global size.

#include "gemm.h"

// A stride counts the elements from one matrix to the next. With 0, all products share the matrix.
extern "C" __global__ __launch_bounds__(TILE * TILE)
void gemm_strided_batched(unsigned transpose_a, unsigned transpose_b, unsigned M, unsigned N, unsigned K,
                          float alpha, const float *A, size_t stride_a, const float *B, size_t stride_b,
                          float beta, float *C, size_t stride_c) {
    __shared__ Tiles tiles;
    const size_t i = blockIdx.z;
    gemm_tile(&tiles, transpose_a, transpose_b, M, N, K, alpha, A + i * stride_a, B + i * stride_b, beta,
              C + i * stride_c);
}

extern "C" __global__ __launch_bounds__(TILE * TILE)
void gemm_batched(unsigned transpose_a, unsigned transpose_b, unsigned M, unsigned N, unsigned K, float alpha,
                  const float *const *A, const float *const *B, float beta, float *const *C) {
    __shared__ Tiles tiles;
    const size_t i = blockIdx.z;
    gemm_tile(&tiles, transpose_a, transpose_b, M, N, K, alpha, A[i], B[i], beta, C[i]);
}

/*!
[config]
name: batched GEMM
dimensions: 3
global_size: 32 32 3
local_size: 16 16 1

[test]
name: strided
kernel_name: gemm_strided_batched
arg_in: 0 uint 0
arg_in: 1 uint 0
arg_in: 2 uint 18
arg_in: 3 uint 17
arg_in: 4 uint 33
arg_in: 5 float 1.5
arg_in: 6 buffer float[1782] file data/batched_a.npy
arg_in: 7 ulong 594
arg_in: 8 buffer float[1683] file data/batched_b.npy
arg_in: 9 ulong 561
arg_in: 10 float 1
arg_in: 11 buffer float[918] file data/batched_c.npy
arg_out: 11 buffer float[918] file data/batched_nn.npy
arg_in: 12 ulong 306

[test]
name: strided, both transposed
kernel_name: gemm_strided_batched
arg_in: 0 uint 1
arg_in: 1 uint 1
arg_in: 2 uint 18
arg_in: 3 uint 17
arg_in: 4 uint 33
arg_in: 5 float 1.5
arg_in: 6 buffer float[1782] file data/batched_a.npy
arg_in: 7 ulong 594
arg_in: 8 buffer float[1683] file data/batched_b.npy
arg_in: 9 ulong 561
arg_in: 10 float 2.5
arg_in: 11 buffer float[918] file data/batched_c.npy
arg_out: 11 buffer float[918] file data/batched_tt.npy
arg_in: 12 ulong 306

[test]
name: strided, A transposed
kernel_name: gemm_strided_batched
arg_in: 0 uint 1
arg_in: 1 uint 0
arg_in: 2 uint 18
arg_in: 3 uint 17
arg_in: 4 uint 33
arg_in: 5 float 1.5
arg_in: 6 buffer float[1782] file data/batched_a.npy
arg_in: 7 ulong 594
arg_in: 8 buffer float[1683] file data/batched_b.npy
arg_in: 9 ulong 561
arg_in: 10 float -0.75
arg_in: 11 buffer float[918] file data/batched_c.npy
arg_out: 11 buffer float[918] file data/batched_tn.npy
arg_in: 12 ulong 306

[test]
name: strided, B transposed, and beta 0 ignores C
kernel_name: gemm_strided_batched
arg_in: 0 uint 0
arg_in: 1 uint 1
arg_in: 2 uint 18
arg_in: 3 uint 17
arg_in: 4 uint 33
arg_in: 5 float 1.5
arg_in: 6 buffer float[1782] file data/batched_a.npy
arg_in: 7 ulong 594
arg_in: 8 buffer float[1683] file data/batched_b.npy
arg_in: 9 ulong 561
arg_in: 10 float 0
arg_in: 11 buffer float[918] repeat nan
arg_out: 11 buffer float[918] file data/batched_nt.npy
arg_in: 12 ulong 306

[test]
name: strided, one B for the whole batch
kernel_name: gemm_strided_batched
arg_in: 0 uint 0
arg_in: 1 uint 0
arg_in: 2 uint 18
arg_in: 3 uint 17
arg_in: 4 uint 33
arg_in: 5 float 1.5
arg_in: 6 buffer float[1782] file data/batched_a.npy
arg_in: 7 ulong 594
arg_in: 8 buffer float[1683] file data/batched_b.npy
arg_in: 9 ulong 0
arg_in: 10 float 2
arg_in: 11 buffer float[918] file data/batched_c.npy
arg_out: 11 buffer float[918] file data/batched_one_b.npy
arg_in: 12 ulong 306

[test]
name: strided, K of 0 only scales C
kernel_name: gemm_strided_batched
arg_in: 0 uint 0
arg_in: 1 uint 0
arg_in: 2 uint 18
arg_in: 3 uint 17
arg_in: 4 uint 0
arg_in: 5 float 1.5
arg_in: 6 buffer float[1] nan
arg_in: 7 ulong 0
arg_in: 8 buffer float[1] nan
arg_in: 9 ulong 0
arg_in: 10 float -0.75
arg_in: 11 buffer float[918] file data/batched_c.npy
arg_out: 11 buffer float[918] file data/batched_scaled.npy
arg_in: 12 ulong 306

[test]
name: pointers
kernel_name: gemm_batched
arg_in: 0 uint 0
arg_in: 1 uint 0
arg_in: 2 uint 18
arg_in: 3 uint 17
arg_in: 4 uint 33
arg_in: 5 float 1.5
arg_in: 6 buffers[3] float[594] file data/batched_a.npy
arg_in: 7 buffers[3] float[561] file data/batched_b.npy
arg_in: 8 float 1
arg_in: 9 buffers[3] float[306] file data/batched_c.npy
arg_out: 9 buffers[3] float[306] file data/batched_nn.npy

[test]
name: pointers, both transposed
kernel_name: gemm_batched
arg_in: 0 uint 1
arg_in: 1 uint 1
arg_in: 2 uint 18
arg_in: 3 uint 17
arg_in: 4 uint 33
arg_in: 5 float 1.5
arg_in: 6 buffers[3] float[594] file data/batched_a.npy
arg_in: 7 buffers[3] float[561] file data/batched_b.npy
arg_in: 8 float 2.5
arg_in: 9 buffers[3] float[306] file data/batched_c.npy
arg_out: 9 buffers[3] float[306] file data/batched_tt.npy

[test]
name: pointers, A transposed
kernel_name: gemm_batched
arg_in: 0 uint 1
arg_in: 1 uint 0
arg_in: 2 uint 18
arg_in: 3 uint 17
arg_in: 4 uint 33
arg_in: 5 float 1.5
arg_in: 6 buffers[3] float[594] file data/batched_a.npy
arg_in: 7 buffers[3] float[561] file data/batched_b.npy
arg_in: 8 float -0.75
arg_in: 9 buffers[3] float[306] file data/batched_c.npy
arg_out: 9 buffers[3] float[306] file data/batched_tn.npy

[test]
name: pointers, B transposed, and beta 0 ignores C
kernel_name: gemm_batched
arg_in: 0 uint 0
arg_in: 1 uint 1
arg_in: 2 uint 18
arg_in: 3 uint 17
arg_in: 4 uint 33
arg_in: 5 float 1.5
arg_in: 6 buffers[3] float[594] file data/batched_a.npy
arg_in: 7 buffers[3] float[561] file data/batched_b.npy
arg_in: 8 float 0
arg_in: 9 buffers[3] float[306] repeat nan
arg_out: 9 buffers[3] float[306] file data/batched_nt.npy

[test]
name: pointers, K of 0 only scales C
kernel_name: gemm_batched
arg_in: 0 uint 0
arg_in: 1 uint 0
arg_in: 2 uint 18
arg_in: 3 uint 17
arg_in: 4 uint 0
arg_in: 5 float 1.5
arg_in: 6 buffers[3] float[1] repeat nan
arg_in: 7 buffers[3] float[1] repeat nan
arg_in: 8 float -0.75
arg_in: 9 buffers[3] float[306] file data/batched_c.npy
arg_out: 9 buffers[3] float[306] file data/batched_scaled.npy
!*/
