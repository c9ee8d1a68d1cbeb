// The formats of images and typed buffers, and the numbers by which each generation knows them.
#pragma once

#include "base/error.h"

#include <stdint.h>

// Both are numbered as on gfx8 and gfx9. A layout's name lists its channels from the highest bits down.
typedef enum {
    LAYOUT_NONE, // of a resource that is not bound
    LAYOUT_8,
    LAYOUT_16,
    LAYOUT_8_8,
    LAYOUT_32,
    LAYOUT_16_16,
    LAYOUT_10_11_11,
    LAYOUT_11_11_10,
    LAYOUT_10_10_10_2,
    LAYOUT_2_10_10_10,
    LAYOUT_8_8_8_8,
    LAYOUT_32_32,
    LAYOUT_16_16_16_16,
    LAYOUT_32_32_32,
    LAYOUT_32_32_32_32,
    LAYOUT_5_6_5 = 16,
    LAYOUT_1_5_5_5,
    LAYOUT_5_5_5_1,
    LAYOUT_4_4_4_4,
    LAYOUT_COUNT,
} TexelLayout;

typedef enum {
    NUMBER_UNORM,
    NUMBER_SNORM,
    NUMBER_USCALED,
    NUMBER_SSCALED,
    NUMBER_UINT,
    NUMBER_SINT,
    NUMBER_FLOAT = 7,
    NUMBER_SRGB = 9,
    NUMBER_COUNT,
} TexelNumber;

enum { LARGEST_TEXEL = 16 };

typedef struct {
    TexelLayout layout;
    TexelNumber number;
    unsigned size;   // in bytes
    uint8_t bits[4]; // of each channel, from the lowest bits up; 0 for one that it lacks
} TexelFormat;

// Each is false for a format that is not modelled.

// From the data format and the number format of gfx8 and gfx9.
bool texel_format_of_pair(TexelFormat *format, unsigned layout, unsigned number, Error *err);
// From the one code of gfx10 and later.
bool texel_format_of_code(TexelFormat *format, unsigned code, unsigned generation, Error *err);

// For gfx10 and later.
unsigned texel_format_code(const TexelFormat *format, unsigned generation);

static inline bool texel_format_is_integer(const TexelFormat *format) {
    return format->number == NUMBER_UINT || format->number == NUMBER_SINT;
}
