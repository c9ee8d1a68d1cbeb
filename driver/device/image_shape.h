// Images and samplers in OpenCL's terms. The enumerations have HSA's values, which the device library reads.
#pragma once

#include "format/target/target.h"

typedef enum {
    GEOMETRY_1D,
    GEOMETRY_2D,
    GEOMETRY_3D,
    GEOMETRY_1D_ARRAY,
    GEOMETRY_2D_ARRAY,
    GEOMETRY_1D_BUFFER,
    GEOMETRY_2D_DEPTH,
    GEOMETRY_2D_ARRAY_DEPTH,
    GEOMETRY_COUNT,
} Geometry;

// The gaps are orders that ROCr does not offer.
typedef enum {
    ORDER_A,
    ORDER_R,
    ORDER_RG = 3,
    ORDER_RA = 5,
    ORDER_RGB,
    ORDER_RGBA = 8,
    ORDER_BGRA,
    ORDER_ARGB,
    ORDER_SRGBA = 14,
    ORDER_INTENSITY = 16,
    ORDER_LUMINANCE,
    ORDER_DEPTH,
    ORDER_COUNT,
} ChannelOrder;

typedef enum {
    CHANNEL_SNORM_INT8,
    CHANNEL_SNORM_INT16,
    CHANNEL_UNORM_INT8,
    CHANNEL_UNORM_INT16,
    CHANNEL_UNORM_SHORT_555 = 5,
    CHANNEL_UNORM_SHORT_565,
    CHANNEL_UNORM_INT_101010,
    CHANNEL_SIGNED_INT8,
    CHANNEL_SIGNED_INT16,
    CHANNEL_SIGNED_INT32,
    CHANNEL_UNSIGNED_INT8,
    CHANNEL_UNSIGNED_INT16,
    CHANNEL_UNSIGNED_INT32,
    CHANNEL_HALF_FLOAT,
    CHANNEL_FLOAT,
    CHANNEL_TYPE_COUNT,
} ChannelType;

typedef struct {
    Geometry geometry;
    ChannelOrder order;
    ChannelType type;
    uint32_t size[3]; // the width, then whichever it has of height, depth and layers; then ones
} ImageShape;

typedef enum {
    ADDRESSING_NONE,
    ADDRESSING_CLAMP_TO_EDGE,
    ADDRESSING_CLAMP,
    ADDRESSING_REPEAT,
    ADDRESSING_MIRRORED_REPEAT,
    ADDRESSING_COUNT,
} Addressing;

typedef struct {
    Addressing addressing;
    bool is_linear, is_normalized;
} SamplerMode;

// False, with the reason, for a processor that has no image instructions.
bool target_has_images(const Target *target, Error *err);

// "2d_array"
const char *geometry_name(Geometry geometry);
// How many sizes it has.
unsigned geometry_rank(Geometry geometry);
// From a parameter's type, such as "image2d_array_t". False for any other, such as a typedef's name.
bool geometry_of_type(Geometry *geometry, const char *type_name);

// These take OpenCL's names without CL_, as in "RGBA", "UNORM_INT8", "CLAMP" and "LINEAR". They refuse
// what does not go together, as a usage error.
bool image_shape_parse(ImageShape *shape, const char *geometry, const char *order, const char *type,
                       Error *err);
bool sampler_mode_parse(SamplerMode *mode, const char *addressing, const char *filter, bool is_normalized,
                        Error *err);
// Takes as many sizes as the geometry has.
bool image_shape_set_size(ImageShape *shape, const uint64_t *sizes, Error *err);

// In bytes. A packed type, such as UNORM_SHORT_565, counts as one channel.
unsigned image_channel_size(const ImageShape *shape);
unsigned image_texel_size(const ImageShape *shape);
// Of all texels, with no gaps.
uint64_t image_size(const ImageShape *shape);

static inline bool image_shapes_equal(const ImageShape *a, const ImageShape *b) {
    return a->geometry == b->geometry && a->order == b->order && a->type == b->type &&
           a->size[0] == b->size[0] && a->size[1] == b->size[1] && a->size[2] == b->size[2];
}
