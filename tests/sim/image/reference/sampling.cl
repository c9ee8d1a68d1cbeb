/*!
[config]
name: addressing modes and filters
global_size: 256 0 0

[test]
name: 2d, CLAMP_TO_EDGE, NEAREST
kernel_name: sample_2d
arg_in: 0 image float4 random \
    image_type 2d image_width 7 image_height 5 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
arg_in: 2 int 0
arg_out: 3 buffer float4[256] reference

[test]
name: 2d, CLAMP, NEAREST
kernel_name: sample_2d
arg_in: 0 image float4 random \
    image_type 2d image_width 7 image_height 5 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP filter_mode NEAREST
arg_in: 2 int 0
arg_out: 3 buffer float4[256] reference

[test]
name: 2d, CLAMP_TO_EDGE, NEAREST, normalized
kernel_name: sample_2d
arg_in: 0 image float4 random \
    image_type 2d image_width 7 image_height 5 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 1 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
arg_in: 2 int 1
arg_out: 3 buffer float4[256] reference

[test]
name: 2d, CLAMP, NEAREST, normalized
kernel_name: sample_2d
arg_in: 0 image float4 random \
    image_type 2d image_width 7 image_height 5 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 1 addressing_mode CLAMP filter_mode NEAREST
arg_in: 2 int 1
arg_out: 3 buffer float4[256] reference

[test]
name: 2d, REPEAT, NEAREST, normalized
kernel_name: sample_2d
arg_in: 0 image float4 random \
    image_type 2d image_width 7 image_height 5 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 1 addressing_mode REPEAT filter_mode NEAREST
arg_in: 2 int 1
arg_out: 3 buffer float4[256] reference

[test]
name: 2d, MIRRORED_REPEAT, NEAREST, normalized
kernel_name: sample_2d
arg_in: 0 image float4 random \
    image_type 2d image_width 7 image_height 5 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 1 addressing_mode MIRRORED_REPEAT filter_mode NEAREST
arg_in: 2 int 1
arg_out: 3 buffer float4[256] reference

[test]
name: 2d, CLAMP_TO_EDGE, LINEAR
kernel_name: sample_2d
arg_in: 0 image float4 random \
    image_type 2d image_width 7 image_height 5 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode LINEAR
arg_in: 2 int 0
arg_out: 3 buffer float4[256] reference tolerance 0.000001

[test]
name: 2d, CLAMP, LINEAR
kernel_name: sample_2d
arg_in: 0 image float4 random \
    image_type 2d image_width 7 image_height 5 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP filter_mode LINEAR
arg_in: 2 int 0
arg_out: 3 buffer float4[256] reference tolerance 0.000001

[test]
name: 2d, CLAMP_TO_EDGE, LINEAR, normalized
kernel_name: sample_2d
arg_in: 0 image float4 random \
    image_type 2d image_width 7 image_height 5 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 1 addressing_mode CLAMP_TO_EDGE filter_mode LINEAR
arg_in: 2 int 1
arg_out: 3 buffer float4[256] reference tolerance 0.000001

[test]
name: 2d, CLAMP, LINEAR, normalized
kernel_name: sample_2d
arg_in: 0 image float4 random \
    image_type 2d image_width 7 image_height 5 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 1 addressing_mode CLAMP filter_mode LINEAR
arg_in: 2 int 1
arg_out: 3 buffer float4[256] reference tolerance 0.000001

[test]
name: 2d, REPEAT, LINEAR, normalized
kernel_name: sample_2d
arg_in: 0 image float4 random \
    image_type 2d image_width 7 image_height 5 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 1 addressing_mode REPEAT filter_mode LINEAR
arg_in: 2 int 1
arg_out: 3 buffer float4[256] reference tolerance 0.000001

[test]
name: 2d, MIRRORED_REPEAT, LINEAR, normalized
kernel_name: sample_2d
arg_in: 0 image float4 random \
    image_type 2d image_width 7 image_height 5 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 1 addressing_mode MIRRORED_REPEAT filter_mode LINEAR
arg_in: 2 int 1
arg_out: 3 buffer float4[256] reference tolerance 0.000001

[test]
name: 1d, CLAMP, LINEAR
kernel_name: sample_1d
arg_in: 0 image float4 random \
    image_type 1d image_width 11 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP filter_mode LINEAR
arg_in: 2 int 0
arg_out: 3 buffer float4[256] reference tolerance 0.000001

[test]
name: 1d, MIRRORED_REPEAT, NEAREST, normalized
kernel_name: sample_1d
arg_in: 0 image float4 random \
    image_type 1d image_width 11 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 1 addressing_mode MIRRORED_REPEAT filter_mode NEAREST
arg_in: 2 int 1
arg_out: 3 buffer float4[256] reference

[test]
name: 3d, CLAMP, LINEAR
kernel_name: sample_3d
arg_in: 0 image float4 random \
    image_type 3d image_width 5 image_height 3 image_depth 6 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP filter_mode LINEAR
arg_in: 2 int 0
arg_out: 3 buffer float4[256] reference tolerance 0.000001

[test]
name: 3d, REPEAT, LINEAR, normalized
kernel_name: sample_3d
arg_in: 0 image float4 random \
    image_type 3d image_width 5 image_height 3 image_depth 6 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 1 addressing_mode REPEAT filter_mode LINEAR
arg_in: 2 int 1
arg_out: 3 buffer float4[256] reference tolerance 0.000001

[test]
name: 3d, MIRRORED_REPEAT, NEAREST, normalized
kernel_name: sample_3d
arg_in: 0 image float4 random \
    image_type 3d image_width 5 image_height 3 image_depth 6 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 1 addressing_mode MIRRORED_REPEAT filter_mode NEAREST
arg_in: 2 int 1
arg_out: 3 buffer float4[256] reference

[test]
name: 1d_array, CLAMP_TO_EDGE, LINEAR
kernel_name: sample_1d_array
arg_in: 0 image float4 random \
    image_type 1d_array image_width 7 image_array_size 4 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode LINEAR
arg_in: 2 int 0
arg_out: 3 buffer float4[256] reference tolerance 0.000001

[test]
name: 1d_array, CLAMP_TO_EDGE, NEAREST
kernel_name: sample_1d_array
arg_in: 0 image float4 random \
    image_type 1d_array image_width 7 image_array_size 4 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
arg_in: 2 int 0
arg_out: 3 buffer float4[256] reference

[test]
name: 2d_array, CLAMP_TO_EDGE, LINEAR
kernel_name: sample_2d_array
arg_in: 0 image float4 random \
    image_type 2d_array image_width 7 image_height 5 image_array_size 3 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode LINEAR
arg_in: 2 int 0
arg_out: 3 buffer float4[256] reference tolerance 0.000001

[test]
name: 2d_array, CLAMP_TO_EDGE, NEAREST
kernel_name: sample_2d_array
arg_in: 0 image float4 random \
    image_type 2d_array image_width 7 image_height 5 image_array_size 3 image_channel_order RGBA image_channel_data_type FLOAT
arg_in: 1 sampler normalized_coords 0 addressing_mode CLAMP_TO_EDGE filter_mode NEAREST
arg_in: 2 int 0
arg_out: 3 buffer float4[256] reference

[test]
name: samplers that the kernel states
kernel_name: literal_samplers
arg_in: 0 image float4 random \
    image_type 2d image_width 7 image_height 5 image_channel_order RGBA image_channel_data_type FLOAT
arg_out: 1 buffer float4[256] reference tolerance 0.000001
!*/

// Scattered from -2 to 3 times the image's size. Odd 32nds lie on no texel's edge, and give weights that a
// GPU's eight bits hold exactly.
float4 point(int normalized) {
    uint4 hashed = (uint)get_global_id(0) * (uint4)(0x9e3779b1, 0x85ebca6b, 0xc2b2ae35, 0x27d4eb2f) >> 16;
    float4 at = convert_float4(hashed % 80 * 2 + 1) / 32 - 2;
    return normalized ? at : at * 5;
}

#define SAMPLE(name, type, ...) \
    kernel void name(read_only type image, sampler_t sampler, int normalized, global float4 *out) { \
        float4 at = point(normalized); \
        out[get_global_id(0)] = read_imagef(image, sampler, __VA_ARGS__); \
    }

SAMPLE(sample_1d, image1d_t, at.x)
SAMPLE(sample_2d, image2d_t, at.xy)
SAMPLE(sample_3d, image3d_t, at)
SAMPLE(sample_1d_array, image1d_array_t, at.xy)
SAMPLE(sample_2d_array, image2d_array_t, at)

kernel void literal_samplers(read_only image2d_t image, global float4 *out) {
    const sampler_t edge = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP_TO_EDGE | CLK_FILTER_NEAREST;
    const sampler_t mirror = CLK_NORMALIZED_COORDS_TRUE | CLK_ADDRESS_MIRRORED_REPEAT | CLK_FILTER_LINEAR;
    out[get_global_id(0)] = read_imagef(image, edge, point(0).xy) + read_imagef(image, mirror, point(1).xy) / 2;
}
