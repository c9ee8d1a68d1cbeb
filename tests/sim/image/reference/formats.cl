/*!
[config]
name: reading and writing each format and geometry
dimensions: 2
global_size: 70 3 0

[test]
name: RGBA UNORM_INT8
kernel_name: convert_f
arg_in: 0 image uchar4 random \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type UNORM_INT8
arg_out: 1 buffer float4[210] reference tolerance 1 ulp
arg_in: 2 buffer float4[210] random
arg_out: 3 image uchar4 reference \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type UNORM_INT8

[test]
name: RGBA SNORM_INT8
kernel_name: convert_f
arg_in: 0 image char4 random \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type SNORM_INT8
arg_out: 1 buffer float4[210] reference tolerance 1 ulp
arg_in: 2 buffer float4[210] random
arg_out: 3 image char4 reference \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type SNORM_INT8

[test]
name: RGBA UNORM_INT16
kernel_name: convert_f
arg_in: 0 image ushort4 random \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type UNORM_INT16
arg_out: 1 buffer float4[210] reference tolerance 1 ulp
arg_in: 2 buffer float4[210] random
arg_out: 3 image ushort4 reference \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type UNORM_INT16

[test]
name: RGBA SNORM_INT16
kernel_name: convert_f
arg_in: 0 image short4 random \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type SNORM_INT16
arg_out: 1 buffer float4[210] reference tolerance 1 ulp
arg_in: 2 buffer float4[210] random
arg_out: 3 image short4 reference \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type SNORM_INT16

[test]
name: BGRA UNORM_INT8
kernel_name: convert_f
arg_in: 0 image uchar4 random \
    image_type 2d image_width 70 image_height 3 image_channel_order BGRA image_channel_data_type UNORM_INT8
arg_out: 1 buffer float4[210] reference tolerance 1 ulp
arg_in: 2 buffer float4[210] random
arg_out: 3 image uchar4 reference \
    image_type 2d image_width 70 image_height 3 image_channel_order BGRA image_channel_data_type UNORM_INT8

[test]
name: ARGB UNORM_INT8
kernel_name: convert_f
arg_in: 0 image uchar4 random \
    image_type 2d image_width 70 image_height 3 image_channel_order ARGB image_channel_data_type UNORM_INT8
arg_out: 1 buffer float4[210] reference tolerance 1 ulp
arg_in: 2 buffer float4[210] random
arg_out: 3 image uchar4 reference \
    image_type 2d image_width 70 image_height 3 image_channel_order ARGB image_channel_data_type UNORM_INT8

[test]
name: RGBA SIGNED_INT8
kernel_name: convert_i
arg_in: 0 image char4 random \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type SIGNED_INT8
arg_out: 1 buffer int4[210] reference
arg_in: 2 buffer int4[210] random
arg_out: 3 image char4 reference \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type SIGNED_INT8

[test]
name: RGBA SIGNED_INT16
kernel_name: convert_i
arg_in: 0 image short4 random \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type SIGNED_INT16
arg_out: 1 buffer int4[210] reference
arg_in: 2 buffer int4[210] random
arg_out: 3 image short4 reference \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type SIGNED_INT16

[test]
name: RGBA SIGNED_INT32
kernel_name: convert_i
arg_in: 0 image int4 random \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type SIGNED_INT32
arg_out: 1 buffer int4[210] reference
arg_in: 2 buffer int4[210] random
arg_out: 3 image int4 reference \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type SIGNED_INT32

[test]
name: RGBA UNSIGNED_INT8
kernel_name: convert_ui
arg_in: 0 image uchar4 random \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type UNSIGNED_INT8
arg_out: 1 buffer uint4[210] reference
arg_in: 2 buffer uint4[210] random
arg_out: 3 image uchar4 reference \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type UNSIGNED_INT8

[test]
name: RGBA UNSIGNED_INT16
kernel_name: convert_ui
arg_in: 0 image ushort4 random \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type UNSIGNED_INT16
arg_out: 1 buffer uint4[210] reference
arg_in: 2 buffer uint4[210] random
arg_out: 3 image ushort4 reference \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type UNSIGNED_INT16

[test]
name: RGBA UNSIGNED_INT32
kernel_name: convert_ui
arg_in: 0 image uint4 random \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type UNSIGNED_INT32
arg_out: 1 buffer uint4[210] reference
arg_in: 2 buffer uint4[210] random
arg_out: 3 image uint4 reference \
    image_type 2d image_width 70 image_height 3 image_channel_order RGBA image_channel_data_type UNSIGNED_INT32

[test]
name: a 1d image, and its sizes
kernel_name: copy_1d
dimensions: 3
global_size: 210 1 1
arg_in: 0 image uint4 random \
    image_type 1d image_width 210 image_channel_order RGBA image_channel_data_type UNSIGNED_INT32
arg_out: 1 image uint4 reference \
    image_type 1d image_width 210 image_channel_order RGBA image_channel_data_type UNSIGNED_INT32

[test]
name: a 1d_array image, and its sizes
kernel_name: copy_1d_array
dimensions: 3
global_size: 70 3 1
arg_in: 0 image uint4 random \
    image_type 1d_array image_width 70 image_array_size 3 image_channel_order RGBA image_channel_data_type UNSIGNED_INT32
arg_out: 1 image uint4 reference \
    image_type 1d_array image_width 70 image_array_size 3 image_channel_order RGBA image_channel_data_type UNSIGNED_INT32

[test]
name: a 2d_array image, and its sizes
kernel_name: copy_2d_array
dimensions: 3
global_size: 7 10 3
arg_in: 0 image uint4 random \
    image_type 2d_array image_width 7 image_height 10 image_array_size 3 image_channel_order RGBA image_channel_data_type UNSIGNED_INT32
arg_out: 1 image uint4 reference \
    image_type 2d_array image_width 7 image_height 10 image_array_size 3 image_channel_order RGBA image_channel_data_type UNSIGNED_INT32

[test]
name: a 3d image, and its sizes
kernel_name: copy_3d
dimensions: 3
global_size: 7 10 3
arg_in: 0 image uint4 random \
    image_type 3d image_width 7 image_height 10 image_depth 3 image_channel_order RGBA image_channel_data_type UNSIGNED_INT32
arg_out: 1 image uint4 reference \
    image_type 3d image_width 7 image_height 10 image_depth 3 image_channel_order RGBA image_channel_data_type UNSIGNED_INT32
!*/

#pragma OPENCL EXTENSION cl_khr_3d_image_writes : enable

#define ID ((int4)(get_global_id(0), get_global_id(1), get_global_id(2), 0))

// Some of the values that are written lie outside the format's range. None is below -1, which SNORM may store
// in two ways.
#define CONVERT(suffix, type, scaled) \
    kernel void convert_##suffix(read_only image2d_t in, global type *read, global const type *values, \
                                 write_only image2d_t out) { \
        int i = ID.y * get_image_width(in) + ID.x; \
        read[i] = read_image##suffix(in, ID.xy); \
        write_image##suffix(out, ID.xy, values[i] scaled); \
    }

CONVERT(f, float4, * 1.125f + 0.125f)
CONVERT(i, int4, >> i % 32)
CONVERT(ui, uint4, >> i % 32)

#define COPY(name, type, at, ...) \
    kernel void name(read_only type in, write_only type out) { \
        write_imageui(out, at, read_imageui(in, at) + (uint4)(get_image_width(in), __VA_ARGS__, ID.x)); \
    }

COPY(copy_1d, image1d_t, ID.x, 0, 0)
COPY(copy_1d_array, image1d_array_t, ID.xy, get_image_array_size(in), ID.y)
COPY(copy_2d_array, image2d_array_t, ID, get_image_height(in) + ID.y, get_image_array_size(in) + ID.z)
COPY(copy_3d, image3d_t, ID, get_image_height(in) + ID.y, get_image_depth(in) + ID.z)
