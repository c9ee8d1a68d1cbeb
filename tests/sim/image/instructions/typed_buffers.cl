/*!
[config]
name: typed buffers, by AMD's manuals

[test]
name: the descriptor's format and dst_sel, and its range
kernel_name: described
global_size: 3 0 0
arg_in: 0 buffer short2[3] 1 -2  3 -4  5 -6
arg_out: 1 buffer float4[3] -2 1 1 0  -4 3 1 0  0 0 1 0

[test]
name: the instruction's format, with both offsets
kernel_name: stated
arg_in: 0 buffer uint[4] 0 0x7fe00001 0x702003c0 0x81ff7f80
arg_out: 1 buffer float4[3] 1 0 1022 1  1 2 0.5 0  -1 1 -0.007874015748 -1

[test]
name: stores convert, and are dropped past the end
kernel_name: stores
global_size: 3 0 0
arg_in: 0 buffer ushort2[3] repeat 7
arg_out: 0 buffer ushort2[3] 0 65535  13107 65535  7 7

[test]
name: 16-bit values
kernel_name: halves
arg_in: 0 buffer float2[2] 0x1.ffffp0 -3  0 0
arg_out: 0 buffer float2[2] 0x1.ffffp0 -3  -3 0x1.ffcp0

[test]
name: a descriptor of zeros is not bound
kernel_name: unbound
arg_out: 0 buffer float4[1] 0 0 0 0
!*/

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#include "generation.h"

float4 load(int4, int, int, int, int) __asm("llvm.amdgcn.struct.buffer.load.format.v4f32");
half2 load_halves(int4, int, int, int, int) __asm("llvm.amdgcn.struct.buffer.load.format.v2f16");
void store_halves(half2, int4, int, int, int, int) __asm("llvm.amdgcn.struct.buffer.store.format.v2f16");
float4 load_as(int4, int, int, int, int) __asm("llvm.amdgcn.raw.tbuffer.load.v4f32");
void store_as(float2, int4, int, int, int, int, int) __asm("llvm.amdgcn.struct.tbuffer.store.v2f32");

// The data and number formats of gfx8 and gfx9, and the codes of gfx10 and of later GPUs.
#define FORMAT(data, number, gfx10, later) (GENERATION < 10 ? data | number << 4 : GENERATION == 10 ? gfx10 : later)
#define UNORM_16_16 FORMAT(5, 0, 23, 23)
#define SSCALED_16_16 FORMAT(5, 3, 26, 26)
#define FLOAT_10_11_11 FORMAT(6, 7, 36, 30)
#define USCALED_2_10_10_10 FORMAT(9, 2, 52, 38)
#define SNORM_8_8_8_8 FORMAT(10, 1, 57, 43)
#define FLOAT_32_32 FORMAT(11, 7, 64, 50)

enum { ZERO, ONE, X = 4, Y, Z, W };
#define SELECT(r, g, b, a) (r | g << 3 | b << 6 | a << 9)

// With no stride, `records` counts bytes, as it always does on gfx8.
int4 describe(global const void *base, int stride, int records, int format, int select) {
    int2 address = as_int2((ulong)base);
    int last = GENERATION < 10 ? (format >> 4) << 12 | (format & 15) << 15
                               : format << 12 | (GENERATION == 10) << 24 | (stride ? 0 : 3 << 28);
    return (int4)(address.x, address.y | stride << 16, GENERATION == 8 && stride ? records * stride : records,
                  last | select);
}

kernel void described(global short2 *in, global float4 *out) {
    int i = get_global_id(0);
    out[i] = load(describe(in, 4, 2, SSCALED_16_16, SELECT(Y, X, ONE, ZERO)), i, 0, 0, 0);
}

kernel void stated(global uint *in, global float4 *out) {
    int4 buffer = describe(in, 0, 16, FLOAT_32_32, SELECT(W, W, W, W));
    int zero = get_global_id(0);
    out[0] = load_as(buffer, 4, 0, USCALED_2_10_10_10, 0);
    out[1] = load_as(buffer, zero + 4, 4, FLOAT_10_11_11, 0);
    out[2] = load_as(buffer, zero, 12, SNORM_8_8_8_8, 0);
}

kernel void stores(global ushort2 *out) {
    int i = get_global_id(0);
    store_as((float2)(i * 0.2f, 3), describe(out, 4, 2, FLOAT_32_32, 0), i, 0, 0, UNORM_16_16, 0);
}

// A float is cut off to a half, not rounded.
kernel void halves(global float2 *data) {
    int4 buffer = describe(data, 8, 2, FLOAT_32_32, SELECT(X, Y, ZERO, ONE));
    store_halves(load_halves(buffer, 0, 0, 0, 0).yx, buffer, 1, 0, 0, 0);
}

kernel void unbound(global float4 *out) {
    *out = load(0, 0, 0, 0, 0);
}
