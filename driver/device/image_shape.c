#include "device/image_shape.h"

#include "base/text.h"

#include <inttypes.h>

enum { MOST_SIDE = 16384, MOST_SLICES = 8192 };

static const struct {
    const char *name, *type_name;
    uint32_t most[3]; // 0 past its last size
} geometries[GEOMETRY_COUNT] = {
    [GEOMETRY_1D] = {"1d", "image1d_t", {MOST_SIDE}},
    [GEOMETRY_2D] = {"2d", "image2d_t", {MOST_SIDE, MOST_SIDE}},
    [GEOMETRY_3D] = {"3d", "image3d_t", {MOST_SIDE, MOST_SIDE, MOST_SLICES}},
    [GEOMETRY_1D_ARRAY] = {"1d_array", "image1d_array_t", {MOST_SIDE, MOST_SLICES}},
    [GEOMETRY_2D_ARRAY] = {"2d_array", "image2d_array_t", {MOST_SIDE, MOST_SIDE, MOST_SLICES}},
    [GEOMETRY_1D_BUFFER] = {"1d_buffer", "image1d_buffer_t", {1 << 27}}, // its bytes must fit 32 bits
    [GEOMETRY_2D_DEPTH] = {"2d_depth", "image2d_depth_t", {MOST_SIDE, MOST_SIDE}},
    [GEOMETRY_2D_ARRAY_DEPTH] = {"2d_array_depth",
                                 "image2d_array_depth_t",
                                 {MOST_SIDE, MOST_SIDE, MOST_SLICES}},
};

// Sets of ChannelType.
enum {
    NORM_8 = 1 << CHANNEL_SNORM_INT8 | 1 << CHANNEL_UNORM_INT8,
    BYTES = NORM_8 | 1 << CHANNEL_SIGNED_INT8 | 1 << CHANNEL_UNSIGNED_INT8,
    REALS = NORM_8 | 1 << CHANNEL_SNORM_INT16 | 1 << CHANNEL_UNORM_INT16 | 1 << CHANNEL_HALF_FLOAT |
            1 << CHANNEL_FLOAT,
    PLAIN = BYTES | REALS | 1 << CHANNEL_SIGNED_INT16 | 1 << CHANNEL_SIGNED_INT32 |
            1 << CHANNEL_UNSIGNED_INT16 | 1 << CHANNEL_UNSIGNED_INT32,
    PACKED_16 = 1 << CHANNEL_UNORM_SHORT_555 | 1 << CHANNEL_UNORM_SHORT_565,
};

static const struct {
    const char *name;
    unsigned channels, types;
} orders[ORDER_COUNT] = {
    [ORDER_A] = {"A", 1, PLAIN},
    [ORDER_R] = {"R", 1, PLAIN},
    [ORDER_RG] = {"RG", 2, PLAIN},
    [ORDER_RA] = {"RA", 2, PLAIN},
    [ORDER_RGB] = {"RGB", 1, PACKED_16 | 1 << CHANNEL_UNORM_INT_101010},
    [ORDER_RGBA] = {"RGBA", 4, PLAIN},
    [ORDER_BGRA] = {"BGRA", 4, BYTES},
    [ORDER_ARGB] = {"ARGB", 4, BYTES},
    [ORDER_SRGBA] = {"sRGBA", 4, 1 << CHANNEL_UNORM_INT8},
    [ORDER_INTENSITY] = {"INTENSITY", 1, REALS},
    [ORDER_LUMINANCE] = {"LUMINANCE", 1, REALS},
    [ORDER_DEPTH] = {"DEPTH", 1, 1 << CHANNEL_UNORM_INT16 | 1 << CHANNEL_FLOAT},
};

#define TYPE(name, size) [CHANNEL_##name] = {#name, size}
static const struct {
    const char *name;
    unsigned size;
} types[CHANNEL_TYPE_COUNT] = {
    TYPE(SNORM_INT8, 1),       TYPE(SNORM_INT16, 2),     TYPE(UNORM_INT8, 1),
    TYPE(UNORM_INT16, 2),      TYPE(UNORM_SHORT_555, 2), TYPE(UNORM_SHORT_565, 2),
    TYPE(UNORM_INT_101010, 4), TYPE(SIGNED_INT8, 1),     TYPE(SIGNED_INT16, 2),
    TYPE(SIGNED_INT32, 4),     TYPE(UNSIGNED_INT8, 1),   TYPE(UNSIGNED_INT16, 2),
    TYPE(UNSIGNED_INT32, 4),   TYPE(HALF_FLOAT, 2),      TYPE(FLOAT, 4),
};

static const char *const addressings[ADDRESSING_COUNT] = {"NONE", "CLAMP_TO_EDGE", "CLAMP", "REPEAT",
                                                          "MIRRORED_REPEAT"};
static const char *const filters[] = {"NEAREST", "LINEAR"};

// A table whose rows begin with their name, or with NULL.
typedef struct {
    const void *rows;
    size_t count, row_size;
} Names;
#define NAMES(table) ((Names){table, COUNT_OF(table), sizeof((table)[0])})

static const char *name_at(Names names, size_t index) {
    return *(const char *const *)(const void *)((const char *)names.rows + index * names.row_size);
}

static bool note_choices(Names names, unsigned allowed, Error *err) {
    Buffer list = {0};
    for (size_t i = 0; i < names.count; i++)
        if (name_at(names, i) && allowed >> i & 1)
            buffer_printf(&list, "%s%s", list.size ? ", " : "", name_at(names, i));
    (void)error_note(err, "choose from %s", buffer_text(&list));
    buffer_free(&list);
    return false;
}

static bool find_name(unsigned *index, Names names, const char *name, const char *what, Error *err) {
    for (*index = 0; *index < names.count; ++*index)
        if (name_at(names, *index) && text_equal(name_at(names, *index), name))
            return true;
    return error_usage(err, "'%.80s' is no %s that AMD's GPUs have", name, what) ||
           note_choices(names, ~0U, err);
}

bool target_has_images(const Target *target, Error *err) {
    const Processor *processor = target->processor;
    bool lacks = processor && ((processor->major == 9 && processor->minor >= 4) ||
                               (processor->major == 12 && processor->minor >= 5));
    return !lacks || error_usage(err, "%s has no image instructions", target->name);
}

const char *geometry_name(Geometry geometry) {
    return geometries[geometry].name;
}

unsigned geometry_rank(Geometry geometry) {
    return geometries[geometry].most[2] ? 3 : geometries[geometry].most[1] ? 2 : 1;
}

bool geometry_of_type(Geometry *geometry, const char *type_name) {
    for (*geometry = 0; *geometry < GEOMETRY_COUNT; ++*geometry)
        if (text_equal(geometries[*geometry].type_name, type_name))
            return true;
    return false;
}

static bool check_format(const ImageShape *shape, Error *err) {
    const char *order = orders[shape->order].name;
    const char *type = types[shape->type].name;
    if (!(orders[shape->order].types >> shape->type & 1))
        return error_usage(err, "the channel order %s does not go with the type %s", order, type) ||
               note_choices(NAMES(types), orders[shape->order].types, err);
    if (shape->geometry >= GEOMETRY_2D_DEPTH && shape->order != ORDER_DEPTH)
        return error_usage(err, "a depth image needs the channel order DEPTH, not %s", order);
    if (shape->geometry == GEOMETRY_1D_BUFFER &&
        (shape->order == ORDER_SRGBA || PACKED_16 >> shape->type & 1))
        return error_usage(err, "a 1d_buffer image cannot hold %s %s; a 1d image can", order, type);
    return true;
}

bool image_shape_parse(ImageShape *shape, const char *geometry, const char *order, const char *type,
                       Error *err) {
    unsigned found[3];
    if (!find_name(&found[0], NAMES(geometries), geometry, "type of image", err) ||
        !find_name(&found[1], NAMES(orders), order, "channel order", err) ||
        !find_name(&found[2], NAMES(types), type, "channel type", err))
        return false;
    *shape = (ImageShape){(Geometry)found[0], (ChannelOrder)found[1], (ChannelType)found[2], {1, 1, 1}};
    return check_format(shape, err);
}

bool sampler_mode_parse(SamplerMode *mode, const char *addressing, const char *filter, bool is_normalized,
                        Error *err) {
    unsigned found[2];
    if (!find_name(&found[0], NAMES(addressings), addressing, "addressing mode", err) ||
        !find_name(&found[1], NAMES(filters), filter, "filter", err))
        return false;
    *mode = (SamplerMode){(Addressing)found[0], found[1], is_normalized};
    return is_normalized || mode->addressing < ADDRESSING_REPEAT ||
           error_usage(err, "the addressing mode %s needs normalized coordinates", addressing);
}

bool image_shape_set_size(ImageShape *shape, const uint64_t *sizes, Error *err) {
    for (unsigned i = 0; i < geometry_rank(shape->geometry); i++) {
        uint32_t most = geometries[shape->geometry].most[i];
        const char *what = i == 0                           ? "width"
                           : most == MOST_SIDE              ? "height"
                           : shape->geometry == GEOMETRY_3D ? "depth"
                                                            : "array size";
        if (sizes[i] == 0 || sizes[i] > most)
            return error_usage(err, "the %s of a %s image must be from 1 to %u, not %" PRIu64, what,
                               geometry_name(shape->geometry), most, sizes[i]);
        shape->size[i] = (uint32_t)sizes[i];
    }
    return true;
}

unsigned image_channel_size(const ImageShape *shape) {
    return types[shape->type].size;
}

unsigned image_texel_size(const ImageShape *shape) {
    return orders[shape->order].channels * image_channel_size(shape);
}

uint64_t image_size(const ImageShape *shape) {
    return (uint64_t)shape->size[0] * shape->size[1] * shape->size[2] * image_texel_size(shape);
}
