#include "harness/description/image_words.h"

#include "base/text.h"
#include "harness/description/word.h"

enum { TYPE, ORDER, CHANNEL, WIDTH, HEIGHT, DEPTH, LAYERS, IMAGE_KEY_COUNT };
static const char *const image_keys[IMAGE_KEY_COUNT] = {
    "image_type",   "image_channel_order", "image_channel_data_type", "image_width",
    "image_height", "image_depth",         "image_array_size"};

// The key of each of a geometry's sizes.
static const unsigned size_keys[GEOMETRY_COUNT][3] = {
    [GEOMETRY_1D] = {WIDTH},
    [GEOMETRY_2D] = {WIDTH, HEIGHT},
    [GEOMETRY_3D] = {WIDTH, HEIGHT, DEPTH},
    [GEOMETRY_1D_ARRAY] = {WIDTH, LAYERS},
    [GEOMETRY_2D_ARRAY] = {WIDTH, HEIGHT, LAYERS},
    [GEOMETRY_1D_BUFFER] = {WIDTH},
    [GEOMETRY_2D_DEPTH] = {WIDTH, HEIGHT},
    [GEOMETRY_2D_ARRAY_DEPTH] = {WIDTH, HEIGHT, LAYERS},
};

enum { NORMALIZED, ADDRESSING, FILTER, SAMPLER_KEY_COUNT };
static const char *const sampler_keys[SAMPLER_KEY_COUNT] = {"normalized_coords", "addressing_mode",
                                                            "filter_mode"};

// `count` when the text starts with no key.
static size_t key_at(const char *text, const char *const *keys, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const char *rest = text_after(text, keys[i]);
        if (rest && (!*rest || is_space(*rest)))
            return i;
    }
    return count;
}

// Stops at the first word that is no key.
static bool take_pairs(const char **values, char **rest, const char *const *keys, size_t count, Error *err) {
    for (;;) {
        while (is_space(**rest))
            ++*rest;
        size_t key = key_at(*rest, keys, count);
        if (key == count)
            return true;
        if (values[key])
            return error_set(err, "%s is given twice", keys[key]);
        (void)word_take(rest);
        values[key] = word_take(rest);
    }
}

static bool require(const char *const *values, const char *const *keys, size_t count, Error *err) {
    for (size_t i = 0; i < count; i++)
        if (!values[i])
            return error_set(err, "the argument needs %s and its value", keys[i]);
    return true;
}

static bool read_sizes(ImageShape *shape, const char **values, Error *err) {
    uint64_t sizes[3];
    for (unsigned i = 0; i < geometry_rank(shape->geometry); i++) {
        unsigned key = size_keys[shape->geometry][i];
        if (!require(&values[key], &image_keys[key], 1, err) ||
            !word_to_count(&sizes[i], values[key], UINT32_MAX, image_keys[key], err))
            return false;
        values[key] = NULL;
    }
    for (unsigned key = WIDTH; key < IMAGE_KEY_COUNT; key++)
        if (values[key])
            return error_set(err, "a %s image has no %s", geometry_name(shape->geometry), image_keys[key]);
    return image_shape_set_size(shape, sizes, err);
}

bool image_words_take(ImageShape *shape, char *text, Error *err) {
    char *start = text;
    while (*start && !(start > text && is_space(start[-1]) &&
                       key_at(start, image_keys, IMAGE_KEY_COUNT) < IMAGE_KEY_COUNT))
        start++;
    char *rest = start;
    const char *values[IMAGE_KEY_COUNT] = {0};
    if (!take_pairs(values, &rest, image_keys, IMAGE_KEY_COUNT, err))
        return false;
    if (*rest && !text_starts_with(rest, "tolerance"))
        return error_set(err, "unexpected '%.80s' among the image's keys", word_take(&rest));
    if (!require(values, image_keys, WIDTH, err) ||
        !image_shape_parse(shape, values[TYPE], values[ORDER], values[CHANNEL], err) ||
        !read_sizes(shape, values, err))
        return false;
    memset(start, ' ', (size_t)(rest - start));
    return true;
}

bool sampler_words_take(SamplerMode *mode, char **rest, Error *err) {
    const char *values[SAMPLER_KEY_COUNT] = {0};
    uint64_t is_normalized;
    return take_pairs(values, rest, sampler_keys, SAMPLER_KEY_COUNT, err) &&
           require(values, sampler_keys, SAMPLER_KEY_COUNT, err) &&
           word_to_count(&is_normalized, values[NORMALIZED], 1, sampler_keys[NORMALIZED], err) &&
           sampler_mode_parse(mode, values[ADDRESSING], values[FILTER], is_normalized, err);
}
