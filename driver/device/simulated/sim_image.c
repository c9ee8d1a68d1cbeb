#include "device/simulated/sim_image.h"

#include "sim/image/resource.h"

enum { WORD_OF_TYPE = 8, WORD_OF_ORDER, WORD_OF_WIDTH };

// The layouts of one, two and four channels.
#define OF_8_BITS LAYOUT_8, LAYOUT_8_8, LAYOUT_8_8_8_8
#define OF_16_BITS LAYOUT_16, LAYOUT_16_16, LAYOUT_16_16_16_16
#define OF_32_BITS LAYOUT_32, LAYOUT_32_32, LAYOUT_32_32_32_32

static const struct {
    TexelNumber number;
    TexelLayout layouts[3];
} formats[CHANNEL_TYPE_COUNT] = {
    [CHANNEL_SNORM_INT8] = {NUMBER_SNORM, {OF_8_BITS}},
    [CHANNEL_SNORM_INT16] = {NUMBER_SNORM, {OF_16_BITS}},
    [CHANNEL_UNORM_INT8] = {NUMBER_UNORM, {OF_8_BITS}},
    [CHANNEL_UNORM_INT16] = {NUMBER_UNORM, {OF_16_BITS}},
    [CHANNEL_UNORM_SHORT_555] = {NUMBER_UNORM, {LAYOUT_1_5_5_5}},
    [CHANNEL_UNORM_SHORT_565] = {NUMBER_UNORM, {LAYOUT_5_6_5}},
    [CHANNEL_UNORM_INT_101010] = {NUMBER_UNORM, {LAYOUT_2_10_10_10}},
    [CHANNEL_SIGNED_INT8] = {NUMBER_SINT, {OF_8_BITS}},
    [CHANNEL_SIGNED_INT16] = {NUMBER_SINT, {OF_16_BITS}},
    [CHANNEL_SIGNED_INT32] = {NUMBER_SINT, {OF_32_BITS}},
    [CHANNEL_UNSIGNED_INT8] = {NUMBER_UINT, {OF_8_BITS}},
    [CHANNEL_UNSIGNED_INT16] = {NUMBER_UINT, {OF_16_BITS}},
    [CHANNEL_UNSIGNED_INT32] = {NUMBER_UINT, {OF_32_BITS}},
    [CHANNEL_HALF_FLOAT] = {NUMBER_FLOAT, {OF_16_BITS}},
    [CHANNEL_FLOAT] = {NUMBER_FLOAT, {OF_32_BITS}},
};

// clang-format off
#define SWIZZLE(r, g, b, a) {{SELECT_##r, SELECT_##g, SELECT_##b, SELECT_##a}}
// clang-format on
static const struct {
    Swizzle swizzle;
    unsigned border_alpha;
} orders[ORDER_COUNT] = {
    [ORDER_A] = {SWIZZLE(0, 0, 0, X), 0},         [ORDER_R] = {SWIZZLE(X, 0, 0, 1), 1},
    [ORDER_RG] = {SWIZZLE(X, Y, 0, 1), 3},        [ORDER_RA] = {SWIZZLE(X, 0, 0, Y), 1},
    [ORDER_RGB] = {SWIZZLE(Z, Y, X, 1), 3},       [ORDER_RGBA] = {SWIZZLE(X, Y, Z, W), 3},
    [ORDER_BGRA] = {SWIZZLE(Z, Y, X, W), 3},      [ORDER_ARGB] = {SWIZZLE(Y, Z, W, X), 0},
    [ORDER_SRGBA] = {SWIZZLE(X, Y, Z, W), 3},     [ORDER_INTENSITY] = {SWIZZLE(X, X, X, X), 3},
    [ORDER_LUMINANCE] = {SWIZZLE(X, X, X, 1), 1}, [ORDER_DEPTH] = {SWIZZLE(X, 0, 0, 0), 1},
};

static const ImageDim dims[GEOMETRY_COUNT] = {
    [GEOMETRY_1D] = DIM_1D,
    [GEOMETRY_2D] = DIM_2D,
    [GEOMETRY_3D] = DIM_3D,
    [GEOMETRY_1D_ARRAY] = DIM_1D_ARRAY,
    [GEOMETRY_2D_ARRAY] = DIM_2D_ARRAY,
    [GEOMETRY_2D_DEPTH] = DIM_2D,
    [GEOMETRY_2D_ARRAY_DEPTH] = DIM_2D_ARRAY,
};

static const Wrap wraps[ADDRESSING_COUNT] = {
    [ADDRESSING_NONE] = WRAP_REPEAT,
    [ADDRESSING_CLAMP_TO_EDGE] = WRAP_EDGE,
    [ADDRESSING_CLAMP] = WRAP_BORDER,
    [ADDRESSING_REPEAT] = WRAP_REPEAT,
    [ADDRESSING_MIRRORED_REPEAT] = WRAP_MIRROR,
};

static TexelFormat format_of(const ImageShape *shape) {
    unsigned channels = image_texel_size(shape) / image_channel_size(shape);
    TexelFormat format;
    Error ignored; // every row is modelled
    (void)texel_format_of_pair(&format, formats[shape->type].layouts[channels / 2],
                               shape->order == ORDER_SRGBA ? NUMBER_SRGB : formats[shape->type].number,
                               &ignored);
    return format;
}

ImageRows sim_image_rows(const ImageShape *shape, unsigned generation) {
    TexelFormat format = format_of(shape);
    uint64_t width = shape->size[0];
    uint64_t pitch = shape->geometry == GEOMETRY_1D_BUFFER
                         ? width
                         : image_usual_pitch(shape->size[0], &format, generation);
    return (ImageRows){(uint64_t)shape->size[1] * shape->size[2], width * format.size, pitch * format.size};
}

static void describe_sampler(uint32_t *words, const SamplerMode *mode) {
    Wrap wrap = wraps[mode->addressing];
    sampler_resource_write(words, &(SamplerResource){.wrap = {wrap, wrap, wrap},
                                                     .is_linear = {mode->is_linear},
                                                     .is_normalized = mode->is_normalized});
}

// ROCr counts the records in bytes on every generation, so from gfx9 an index past the end is not caught.
static void describe_buffer(uint32_t *words, const DeviceImage *image, unsigned generation) {
    const ImageShape *shape = &image->shape;
    BufferResource buffer = {.base = image->data,
                             .format = format_of(shape),
                             .swizzle = orders[shape->order].swizzle,
                             .stride = image_texel_size(shape),
                             .records = (uint32_t)image_size(shape),
                             .range = RANGE_RECORD};
    buffer_resource_write(words, &buffer, generation);
}

static void describe_texture(uint32_t *words, const DeviceImage *image, unsigned generation) {
    const ImageShape *shape = &image->shape;
    bool has_height = shape->geometry != GEOMETRY_1D_ARRAY;
    ImageResource resource = {
        .base = image->data,
        .format = format_of(shape),
        .swizzle = orders[shape->order].swizzle,
        .dim = dims[shape->geometry],
        .size = {shape->size[0], has_height ? shape->size[1] : 1, shape->size[has_height ? 2 : 1]},
        .border_alpha = orders[shape->order].border_alpha};
    resource.pitch = image_usual_pitch(shape->size[0], &resource.format, generation);
    image_resource_write(words, &resource, generation);
}

void sim_image_describe(uint32_t words[DESCRIPTION_WORDS], const DeviceImage *image, unsigned generation) {
    if (image->is_sampler) {
        describe_sampler(words, &image->mode);
        return;
    }
    (image->shape.geometry == GEOMETRY_1D_BUFFER ? describe_buffer : describe_texture)(words, image,
                                                                                       generation);
    words[WORD_OF_TYPE] = image->shape.type;
    words[WORD_OF_ORDER] = image->shape.order;
    words[WORD_OF_WIDTH] = image->shape.size[0];
}
