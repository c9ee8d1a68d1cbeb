// Kernels for which LLVM must insert wait states, which piglit's programs lack: each kind of matrix instruction
// before each kind of use, and DPP, lane reads and dot products.
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
#pragma OPENCL EXTENSION cl_khr_fp64 : enable

typedef int int_32 __attribute__((ext_vector_type(32)));
#define ID __builtin_amdgcn_workitem_id_x()

// The result goes to memory, to arithmetic, to a product of the same kind as its sum, and to one as its factor.
#define MFMA(name, Sum, Factor)                                                                                        \
    kernel void store_##name(global Sum *c, global Factor *a) {                                                        \
        c[ID] = __builtin_amdgcn_mfma_##name(a[ID], a[ID + 64], c[ID], 0, 0, 0);                                       \
    }                                                                                                                  \
    kernel void add_##name(global Sum *c, global Factor *a) {                                                          \
        Sum sum = __builtin_amdgcn_mfma_##name(a[ID], a[ID + 64], c[ID], 0, 0, 0);                                     \
        c[ID] = sum * sum;                                                                                             \
    }                                                                                                                  \
    kernel void loop_##name(global Sum *c, global Factor *a, int count) {                                              \
        Sum sum = 0;                                                                                                   \
        Factor factor = a[ID];                                                                                         \
        for (int i = 0; i < count; i++) {                                                                              \
            sum = __builtin_amdgcn_mfma_##name(factor, factor, sum, 0, 0, 0);                                          \
            sum = __builtin_amdgcn_mfma_##name(factor, factor, sum, 0, 0, 0);                                          \
            __builtin_memcpy(&factor, &sum, sizeof factor < sizeof sum ? sizeof factor : sizeof sum);                  \
        }                                                                                                              \
        c[ID] = sum;                                                                                                   \
    }

#if defined(__gfx908__) || defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
MFMA(f32_4x4x1f32, float4, float)
MFMA(f32_16x16x4f32, float4, float)
MFMA(f32_32x32x2f32, float16, float)
MFMA(f32_4x4x4f16, float4, half4)
MFMA(f32_16x16x4f16, float16, half4)
MFMA(f32_16x16x16f16, float4, half4)
MFMA(f32_32x32x8f16, float16, half4)
MFMA(i32_32x32x4i8, int_32, int)

// The second sum is a part of the first.
kernel void overlap(global float4 *c, global half4 *a) {
    half4 factor = a[ID];
    float16 wide = __builtin_amdgcn_mfma_f32_32x32x8f16(factor, factor, (float16)0, 0, 0, 0);
    c[ID] = __builtin_amdgcn_mfma_f32_16x16x16f16(factor, factor, wide.s0123, 0, 0, 0);
}

kernel void overlap_f32(global float4 *c, global float *a) {
    float factor = a[ID];
    float16 wide = __builtin_amdgcn_mfma_f32_32x32x2f32(factor, factor, (float16)0, 0, 0, 0);
    c[ID] = __builtin_amdgcn_mfma_f32_16x16x4f32(factor, factor, wide.s0123, 0, 0, 0);
}

kernel void dots(global int *x) {
    int sum = __builtin_amdgcn_sdot4(x[ID], x[ID + 64], 1, true);
    sum = __builtin_amdgcn_sdot4(sum, sum, 2, true);
    x[ID] = sum * sum;
}
#endif

#if defined(__gfx90a__) || defined(__gfx942__) || defined(__gfx950__)
MFMA(f64_4x4x4f64, double, double)
MFMA(f64_16x16x4f64, double4, double)
#endif

#if defined(__gfx942__) || defined(__gfx950__)
MFMA(i32_16x16x32_i8, int4, long)
MFMA(f32_32x32x16_fp8_fp8, float16, long)

kernel void sparse(global float4 *c, global half4 *a, global half8 *b) {
    float4 sum = __builtin_amdgcn_smfmac_f32_16x16x32_f16(a[ID], b[ID], c[ID], ID + 1, 0, 0);
    c[ID] = __builtin_amdgcn_smfmac_f32_16x16x32_f16(a[ID], b[ID], c[ID + 64], as_int(sum.x), 0, 0);
}
#endif

#ifdef __gfx950__
MFMA(f32_16x16x32_f16, float4, half8)
MFMA(i32_32x32x32_i8, int16, int4)

// Formats of 8 bits take twice the passes of the others.
#define SCALED(format)                                                                                                 \
    kernel void scaled_##format(global float4 *c, global int8 *a) {                                                    \
        c[ID] = __builtin_amdgcn_mfma_scale_f32_16x16x128_f8f6f4(a[ID], a[ID + 64], c[ID], format, format, 0, ID, 0, ID); \
    }
SCALED(0)
SCALED(4)

kernel void swap(global uint2 *x) {
    x[ID] = __builtin_amdgcn_permlane32_swap(x[ID].x * 3, x[ID].y ^ 5, false, false);
}
#endif

kernel void dpp(global int *x) {
    int sum = x[ID] ^ 5;
    sum += __builtin_amdgcn_mov_dpp(sum, 0x111, 15, 15, true);
    x[ID] = sum * __builtin_amdgcn_mov_dpp(sum, 0x112, 15, 15, true);
}

kernel void lanes(global int *x) {
    int value = x[ID] ^ 5;
    x[ID] = __builtin_amdgcn_readlane(value, __builtin_amdgcn_readfirstlane(value));
}

kernel void scalar_address(global int *x) {
    x[(ulong)(uint)__builtin_amdgcn_readfirstlane(x[ID]) + ID] = 1;
}

kernel void wide_stores(global int4 *x, int count) {
    for (int i = 0; i < count; i++)
        x[ID + 64 * i] = (int4)(i, i ^ ID, i + ID, i * ID);
}

kernel void functions(global float *x, global double *y) {
    x[ID] = native_exp2(native_recip(x[ID]) + 1) * 3;
    y[ID] = 1 / y[ID];
}

kernel void message(int value) {
    __builtin_amdgcn_s_sendmsg(1, value);
}

kernel void mode(global int *x) {
    __builtin_amdgcn_s_setreg(0x1801, 1);
    *x = __builtin_amdgcn_s_getreg(0x1801);
}
