/*!
[config]
name: image instructions that OpenCL does not reach, by AMD's manuals
# gfx90a has no gather4, and samples in one form only.
device_regex: gfx(8|90[^a]|1)

[test]
name: each form finds its coordinates among the other addresses
kernel_name: sample_forms
arg_in: 0 image float 0 1 2 3  10 11 12 13  20 21 22 23 \
    image_type 2d image_width 4 image_height 3 image_channel_order R image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
arg_in: 2 float2 2.5 1.5
arg_out: 3 buffer float[6] 12 12 12 12 21 21

[test]
name: gather4 starts at the lower left and goes counter-clockwise
kernel_name: gather
arg_in: 0 image float 0 1 2 3  10 11 12 13  20 21 22 23 \
    image_type 2d image_width 4 image_height 3 image_channel_order R image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
arg_out: 2 buffer float4[3] 11 12 2 1  1 1 1 1  20 21 11 10

[test]
name: a level or a texel that is not there reads as zero, but for a constant alpha
kernel_name: outside
arg_in: 0 image float 0 1 2 3  10 11 12 13  20 21 22 23 \
    image_type 2d image_width 4 image_height 3 image_channel_order R image_channel_data_type FLOAT
arg_out: 1 buffer float4[4] 12 0 0 1  0 0 0 1  0 0 0 1  0 0 0 1

[test]
name: a store to one is dropped
kernel_name: store_outside
arg_in: 0 image float 1 2 3 4 \
    image_type 2d image_width 2 image_height 2 image_channel_order R image_channel_data_type FLOAT
arg_out: 0 image float 1 2 9 4 \
    image_type 2d image_width 2 image_height 2 image_channel_order R image_channel_data_type FLOAT

[test]
name: resinfo
kernel_name: sizes
arg_in: 0 image uchar repeat 0 \
    image_type 2d_array image_width 5 image_height 3 image_array_size 2 image_channel_order R image_channel_data_type UNORM_INT8
arg_out: 1 buffer int4[1] 5 3 2 1

[test]
name: dmask packs the channels that it picks
kernel_name: picked
arg_in: 0 image float4 1 2 3 4 \
    image_type 2d image_width 1 image_height 1 image_channel_order RGBA image_channel_data_type FLOAT
arg_out: 1 buffer float2[1] 2 4

[test]
name: packed texels are not converted
kernel_name: packed
arg_in: 0 image uchar2 0x34 0x92 0 0 \
    image_type 1d image_width 2 image_channel_order RG image_channel_data_type UNORM_INT8
arg_out: 0 image uchar2 0x34 0x92 0xcd 0xab \
    image_type 1d image_width 2 image_channel_order RG image_channel_data_type UNORM_INT8
arg_out: 1 buffer uint[2] 0x9234 0xffff9234

[test]
name: atomics
kernel_name: atomics
global_size: 5 0 0
arg_in: 0 image int 100 0 7 7 \
    image_type 2d image_width 4 image_height 1 image_channel_order R image_channel_data_type SIGNED_INT32
arg_out: 0 image int 110 -4 50 7 \
    image_type 2d image_width 4 image_height 1 image_channel_order R image_channel_data_type SIGNED_INT32
arg_out: 1 buffer int[5] repeat 0

[test]
name: an atomic of 64 bits returns the old value
kernel_name: wide_atomic
arg_in: 0 image uint2 0xffffffff 1 \
    image_type 2d image_width 1 image_height 1 image_channel_order RG image_channel_data_type UNSIGNED_INT32
arg_out: 0 image uint2 0 2 \
    image_type 2d image_width 1 image_height 1 image_channel_order RG image_channel_data_type UNSIGNED_INT32
arg_out: 1 buffer ulong[1] 0x1ffffffff

[test]
name: addresses of 16 bits
kernel_name: short_addresses
arg_in: 0 image float 0 1 2 3  10 11 12 13  20 21 22 23 \
    image_type 2d image_width 4 image_height 3 image_channel_order R image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
arg_in: 2 half2 2.5 1.5
arg_out: 3 buffer float[3] 12 12 12
!*/

#pragma OPENCL EXTENSION cl_khr_fp16 : enable

#include "generation.h"

#define DESCRIPTOR(image) (*__builtin_astype(image, constant int8 *))
#define SAMPLER (*__builtin_astype(sampler, constant int4 *))
#define INTRINSIC(name) __asm("llvm.amdgcn.image." name)
// The parameters that follow the address.
#define SAMPLING int8, int4, bool, int, int
#define SAMPLED DESCRIPTOR(image), SAMPLER, false, 0, 0
#define ACCESSING int8, int, int
#define ACCESSED DESCRIPTOR(image), 0, 0
#define OFFSETS(x, y) (((x) & 63) | ((y) & 63) << 8)

float sample(int, float, float, SAMPLING) INTRINSIC("sample.2d.f32.f32");
float sample_l(int, float, float, float, SAMPLING) INTRINSIC("sample.l.2d.f32.f32");
float sample_b_cl(int, float, float, float, float, SAMPLING) INTRINSIC("sample.b.cl.2d.f32.f32.f32");
float sample_d(int, float, float, float, float, float, float, SAMPLING) INTRINSIC("sample.d.2d.f32.f32.f32");
float sample_lz_o(int, int, float, float, SAMPLING) INTRINSIC("sample.lz.o.2d.f32.f32");
float sample_d_o(int, int, float, float, float, float, float, float, SAMPLING) INTRINSIC("sample.d.o.2d.f32.f32.f32");
float4 gather4(int, float, float, SAMPLING) INTRINSIC("gather4.lz.2d.v4f32.f32");
float4 gather4_o(int, int, float, float, SAMPLING) INTRINSIC("gather4.lz.o.2d.v4f32.f32");
float4 load_mip(int, int, int, int, ACCESSING) INTRINSIC("load.mip.2d.v4f32.i32");
float2 load_two(int, int, int, ACCESSING) INTRINSIC("load.2d.v2f32.i32");
void store_mip(float4, int, int, int, int, ACCESSING) INTRINSIC("store.mip.2d.v4f32.i32");
float4 resinfo(int, int, ACCESSING) INTRINSIC("getresinfo.2darray.v4f32.i32");
int add(int, int, int, ACCESSING) INTRINSIC("atomic.add.2d.i32.i32");
int least(int, int, int, ACCESSING) INTRINSIC("atomic.smin.2d.i32.i32");
int compare_swap(int, int, int, int, ACCESSING) INTRINSIC("atomic.cmpswap.2d.i32.i32");
long add_wide(long, int, int, ACCESSING) INTRINSIC("atomic.add.2d.i64.i32");

kernel void sample_forms(read_only image2d_t image, sampler_t sampler, float2 at, global float *out) {
    out[0] = sample(1, at.x, at.y, SAMPLED);
    out[1] = sample_l(1, at.x, at.y, 3, SAMPLED);
    out[2] = sample_b_cl(1, 0.5f, at.x, at.y, 3, SAMPLED);
    out[3] = sample_d(1, 0.25f, 0, 0, 0.5f, at.x, at.y, SAMPLED);
    out[4] = sample_lz_o(1, OFFSETS(-1, 1), at.x, at.y, SAMPLED);
    out[5] = sample_d_o(1, OFFSETS(-1, 1), 0.25f, 0, 0, 0.5f, at.x, at.y, SAMPLED);
}

kernel void gather(read_only image2d_t image, sampler_t sampler, global float4 *out) {
    out[0] = gather4(1, 2, 1, SAMPLED);
    out[1] = gather4(8, 2, 1, SAMPLED);
    out[2] = gather4_o(1, OFFSETS(-1, 1), 2, 1, SAMPLED);
}

kernel void outside(read_only image2d_t image, global float4 *out) {
    int zero = get_global_id(0);
    out[0] = load_mip(15, 2, 1, zero, ACCESSED);
    out[1] = load_mip(15, 2, 1, zero + 1, ACCESSED);
    out[2] = load_mip(15, 4, 1, zero, ACCESSED);
    out[3] = load_mip(15, 2, -1, zero, ACCESSED);
}

kernel void store_outside(write_only image2d_t image) {
    int zero = get_global_id(0);
    store_mip(9, 15, 0, 1, zero, ACCESSED);
    store_mip(8, 15, 0, 0, zero + 1, ACCESSED);
    store_mip(7, 15, 2, 0, zero, ACCESSED);
}

kernel void sizes(read_only image2d_array_t image, global float4 *out) {
    *out = resinfo(15, 0, ACCESSED);
}

kernel void picked(read_only image2d_t image, global float2 *out) {
    *out = load_two(10, 0, 0, ACCESSED);
}

#if GENERATION < 10
#define ONE_WORD "dmask:1 unorm"
#else
#define ONE_WORD "dmask:1 dim:SQ_RSRC_IMG_1D"
#endif

kernel void packed(read_write image1d_t image, global uint *out) {
    __asm volatile("image_load_pck %0, %2, %3 " ONE_WORD "\n image_load_pck_sgn %1, %2, %3 " ONE_WORD "\n s_waitcnt 0"
                   : "=&v"(out[0]), "=&v"(out[1]) : "v"(0), "s"(DESCRIPTOR(image)));
    __asm volatile("image_store_pck %0, %1, %2 " ONE_WORD :: "v"(0xabcd), "v"(1), "s"(DESCRIPTOR(image)));
}

kernel void atomics(read_write image2d_t image, global int *out) {
    int i = get_global_id(0);
    add(i, 0, 0, ACCESSED);
    least(-i, 1, 0, ACCESSED);
    compare_swap(50, 7, 2, 0, ACCESSED);
    compare_swap(50, 8, 3, 0, ACCESSED);
    out[i] = add(1, 4, 0, ACCESSED);
}

kernel void wide_atomic(read_write image2d_t image, global long *out) {
    *out = add_wide(1, 0, 0, ACCESSED);
}

// gfx8 has no such addresses.
#if GENERATION == 8
kernel void short_addresses(read_only image2d_t image, sampler_t sampler, half2 at, global float *out) {
    out[0] = out[1] = out[2] = sample(1, at.x, at.y, SAMPLED);
}
#else
float load_short(int, short, short, short, ACCESSING) INTRINSIC("load.mip.2d.f32.i16");
float sample_l_short(int, half, half, half, SAMPLING) INTRINSIC("sample.l.2d.f32.f16");
float sample_d_short(int, half, half, half, half, half, half, SAMPLING) INTRINSIC("sample.d.2d.f32.f16.f16");

kernel void short_addresses(read_only image2d_t image, sampler_t sampler, half2 at, global float *out) {
    out[0] = load_short(1, at.x, at.y, get_global_id(0), ACCESSED);
    out[1] = sample_l_short(1, at.x, at.y, 3, SAMPLED);
    out[2] = sample_d_short(1, 0.25h, 0, 0, 0.5h, at.x, at.y, SAMPLED);
}
#endif
