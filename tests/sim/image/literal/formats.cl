/*!
[config]
name: formats, by the OpenCL specification's tables and formulas

[test]
name: A UNORM_INT8
kernel_name: convert
arg_in: 0 image uchar 51 \
    image_type 1d image_width 1 image_channel_order A image_channel_data_type UNORM_INT8
arg_out: 1 buffer float4[1] 0 0 0 0.2
arg_in: 2 float4 1 1 1 0.4
arg_out: 3 image uchar 102 \
    image_type 1d image_width 1 image_channel_order A image_channel_data_type UNORM_INT8

[test]
name: R SNORM_INT16
kernel_name: convert
arg_in: 0 image short -32768 \
    image_type 1d image_width 1 image_channel_order R image_channel_data_type SNORM_INT16
arg_out: 1 buffer float4[1] -1 0 0 1
arg_in: 2 float4 -7 1 1 1
arg_out: 3 image short -32767 \
    image_type 1d image_width 1 image_channel_order R image_channel_data_type SNORM_INT16

[test]
name: RG FLOAT
kernel_name: convert
arg_in: 0 image float2 1.5 -2 \
    image_type 1d image_width 1 image_channel_order RG image_channel_data_type FLOAT
arg_out: 1 buffer float4[1] 1.5 -2 0 1
arg_in: 2 float4 1 2 3 4
arg_out: 3 image float2 1 2 \
    image_type 1d image_width 1 image_channel_order RG image_channel_data_type FLOAT

[test]
name: RA HALF_FLOAT
kernel_name: convert
arg_in: 0 image half2 0.25 0x1p-24 \
    image_type 1d image_width 1 image_channel_order RA image_channel_data_type HALF_FLOAT
arg_out: 1 buffer float4[1] 0.25 0 0 0x1p-24
arg_in: 2 float4 1 2 3 -inf
arg_out: 3 image half2 1 -inf \
    image_type 1d image_width 1 image_channel_order RA image_channel_data_type HALF_FLOAT

[test]
name: INTENSITY UNORM_INT8
kernel_name: convert
arg_in: 0 image uchar 255 \
    image_type 1d image_width 1 image_channel_order INTENSITY image_channel_data_type UNORM_INT8
arg_out: 1 buffer float4[1] 1 1 1 1
arg_in: 2 float4 nan 1 1 1
arg_out: 3 image uchar 0 \
    image_type 1d image_width 1 image_channel_order INTENSITY image_channel_data_type UNORM_INT8

[test]
name: LUMINANCE FLOAT
kernel_name: convert
arg_in: 0 image float 3 \
    image_type 1d image_width 1 image_channel_order LUMINANCE image_channel_data_type FLOAT
arg_out: 1 buffer float4[1] 3 3 3 1
arg_in: 2 float4 5 6 7 8
arg_out: 3 image float 5 \
    image_type 1d image_width 1 image_channel_order LUMINANCE image_channel_data_type FLOAT

[test]
name: RGB UNORM_SHORT_565
kernel_name: convert
arg_in: 0 image ushort 0xfaa0 \
    image_type 1d image_width 1 image_channel_order RGB image_channel_data_type UNORM_SHORT_565
arg_out: 1 buffer float4[1] 1 0.33333333333 0 1
arg_in: 2 float4 0 1 0.1 0
arg_out: 3 image ushort 0x07e3 \
    image_type 1d image_width 1 image_channel_order RGB image_channel_data_type UNORM_SHORT_565

[test]
name: RGB UNORM_SHORT_555
kernel_name: convert
arg_in: 0 image ushort 0xfc1f \
    image_type 1d image_width 1 image_channel_order RGB image_channel_data_type UNORM_SHORT_555
arg_out: 1 buffer float4[1] 1 0 1 1
arg_in: 2 float4 0.1 1 0 0
arg_out: 3 image ushort 0x0fe0 \
    image_type 1d image_width 1 image_channel_order RGB image_channel_data_type UNORM_SHORT_555

[test]
name: RGB UNORM_INT_101010
kernel_name: convert
arg_in: 0 image uint 0x3ff55400 \
    image_type 1d image_width 1 image_channel_order RGB image_channel_data_type UNORM_INT_101010
arg_out: 1 buffer float4[1] 1 0.33333333333 0 1
arg_in: 2 float4 0 1 0.001 0
arg_out: 3 image uint 0x000ffc01 \
    image_type 1d image_width 1 image_channel_order RGB image_channel_data_type UNORM_INT_101010

[test]
name: sRGB is decoded, and its alpha is not
kernel_name: read
arg_in: 0 image uchar4 10 128 255 51 \
    image_type 1d image_width 1 image_channel_order sRGBA image_channel_data_type UNORM_INT8
arg_out: 1 buffer float4[1] 0.003035269835 0.2158605001 1 0.2

[test]
name: depth images
kernel_name: depths
arg_in: 0 image ushort 0 13107 65535 0 \
    image_type 2d_depth image_width 2 image_height 2 image_channel_order DEPTH image_channel_data_type UNORM_INT16
arg_out: 1 image float 0.2 1 \
    image_type 2d_array_depth image_width 1 image_height 1 image_array_size 2 image_channel_order DEPTH image_channel_data_type FLOAT

[test]
name: a buffer as an image, and its width
kernel_name: buffers
global_size: 3 0 0
arg_in: 0 image uchar4 1 2 3 4  5 6 7 8  9 10 11 12 \
    image_type 1d_buffer image_width 3 image_channel_order BGRA image_channel_data_type UNSIGNED_INT8
arg_out: 1 image uchar2 90 120  210 240  255 255 \
    image_type 1d_buffer image_width 3 image_channel_order RA image_channel_data_type UNSIGNED_INT8

[test]
name: halves in registers
kernel_name: halves
arg_in: 0 image uchar4 0 51 255 85 \
    image_type 1d image_width 1 image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_in: 1 image float2 1.5 -3 \
    image_type 1d_buffer image_width 1 image_channel_order RG image_channel_data_type FLOAT
arg_out: 2 image half4 0 0.2 1 0.33333333 1.5 -3 0 1 \
    image_type 1d image_width 2 image_channel_order RGBA image_channel_data_type HALF_FLOAT

[test]
name: an image that is read and written
kernel_name: increment
global_size: 3 0 0
arg_in: 0 image int 1 2 3 \
    image_type 1d image_width 3 image_channel_order R image_channel_data_type SIGNED_INT32
arg_out: 0 image int 2 3 4 \
    image_type 1d image_width 3 image_channel_order R image_channel_data_type SIGNED_INT32

[test]
name: the border of R
kernel_name: border
arg_in: 0 image float repeat 9 \
    image_type 1d image_width 2 image_channel_order R image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP filter_mode NEAREST
arg_out: 2 buffer float4[1] 0 0 0 1

[test]
name: the border of RA
kernel_name: border
arg_in: 0 image float2 repeat 9 \
    image_type 1d image_width 2 image_channel_order RA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP filter_mode NEAREST
arg_out: 2 buffer float4[1] 0 0 0 0

[test]
name: the border of LUMINANCE
kernel_name: border
arg_in: 0 image float repeat 9 \
    image_type 1d image_width 2 image_channel_order LUMINANCE image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP filter_mode NEAREST
arg_out: 2 buffer float4[1] 0 0 0 1

[test]
name: each texel of an odd width is the nearest to its own left edge
kernel_name: left_edges
global_size: 41 0 0
arg_in: 0 image uchar 0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17 18 19 \
    20 21 22 23 24 25 26 27 28 29 30 31 32 33 34 35 36 37 38 39 40 \
    image_type 1d image_width 41 image_channel_order R image_channel_data_type UNSIGNED_INT8
arg_in: 1 sampler normalized_coords 1 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
arg_out: 2 buffer int[41] repeat 0

[test]
name: a layer is rounded and clamped, and never normalized or repeated
kernel_name: layers
arg_in: 0 image float 0 1  10 11  20 21 \
    image_type 1d_array image_width 2 image_array_size 3 image_channel_order R image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 1 addressing_mode REPEAT filter_mode NEAREST
arg_out: 2 buffer float[5] 1 1 11 21 21

[test]
name: the format is known to the kernel
kernel_name: query
arg_in: 0 image ushort2 0 0 \
    image_type 1d image_width 1 image_channel_order RA image_channel_data_type UNORM_INT16
arg_out: 1 buffer int[2] 1 1
!*/

#pragma OPENCL EXTENSION cl_khr_fp16 : enable
// Later clangs hide the functions of depth images unless this is defined.
#ifndef cl_khr_depth_images
#define cl_khr_depth_images 1
#endif

kernel void convert(read_only image1d_t in, global float4 *read, float4 value, write_only image1d_t out) {
    *read = read_imagef(in, 0);
    write_imagef(out, 0, value);
}

kernel void read(read_only image1d_t in, global float4 *out) {
    *out = read_imagef(in, 0);
}

kernel void depths(read_only image2d_depth_t in, write_only image2d_array_depth_t out) {
    write_imagef(out, (int4)(0, 0, 0, 0), read_imagef(in, (int2)(1, 0)));
    write_imagef(out, (int4)(0, 0, 1, 0), read_imagef(in, (int2)(0, 1)));
}

kernel void buffers(read_only image1d_buffer_t in, write_only image1d_buffer_t out) {
    int x = get_global_id(0);
    write_imageui(out, x, read_imageui(in, x) * 10 * get_image_width(in));
}

kernel void halves(read_only image1d_t image, read_only image1d_buffer_t buffer, write_only image1d_t out) {
    write_imageh(out, 0, read_imageh(image, 0));
    write_imageh(out, 1, read_imageh(buffer, 0));
}

kernel void increment(read_write image1d_t image) {
    int x = get_global_id(0);
    write_imagei(image, x, read_imagei(image, x) + 1);
}

kernel void border(read_only image1d_t in, sampler_t sampler, global float4 *out) {
    *out = read_imagef(in, sampler, -1.0f);
}

// The device library moves a coordinate to the edge, and multiplies it by an inexact reciprocal.
kernel void left_edges(read_only image1d_t in, sampler_t sampler, global int *out) {
    int x = get_global_id(0);
    out[x] = read_imageui(in, sampler, (x + 0.5f) / 41).x - x;
}

kernel void layers(read_only image1d_array_t in, sampler_t sampler, global float *out) {
    const float layers[] = {-1, 0.5f, 0.75f, 1.5f, 3};
    for (int i = 0; i < 5; i++)
        out[i] = read_imagef(in, sampler, (float2)(1.75f, layers[i])).x;
}

kernel void query(read_only image1d_t in, global int *out) {
    out[0] = get_image_channel_order(in) == CLK_RA;
    out[1] = get_image_channel_data_type(in) == CLK_UNORM_INT16;
}
