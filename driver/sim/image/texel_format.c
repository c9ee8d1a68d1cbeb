#include "sim/image/texel_format.h"

#include "base/bytes.h"

// Sets of TexelNumber.
enum {
    UNORM = 1 << NUMBER_UNORM,
    FLOAT = 1 << NUMBER_FLOAT,
    INTEGERS = 1 << NUMBER_UINT | 1 << NUMBER_SINT,
    NORMS = UNORM | 1 << NUMBER_SNORM,
    FIXED = NORMS | 1 << NUMBER_USCALED | 1 << NUMBER_SSCALED | INTEGERS,
};

// From gfx10, the codes of buffer formats count through these rows and their numbers, from 1.
static const struct {
    uint8_t bits[4];
    unsigned numbers;
    unsigned reserved_on_gfx10; // which have a code there, and no meaning
} layouts[LAYOUT_COUNT] = {
    [LAYOUT_8] = {{8}, FIXED, 0},
    [LAYOUT_16] = {{16}, FIXED | FLOAT, 0},
    [LAYOUT_8_8] = {{8, 8}, FIXED, 0},
    [LAYOUT_32] = {{32}, INTEGERS | FLOAT, 0},
    [LAYOUT_16_16] = {{16, 16}, FIXED | FLOAT, 0},
    [LAYOUT_10_11_11] = {{11, 11, 10}, FLOAT, FIXED},
    [LAYOUT_11_11_10] = {{10, 11, 11}, FLOAT, FIXED},
    [LAYOUT_10_10_10_2] = {{2, 10, 10, 10}, NORMS | INTEGERS, FIXED},
    [LAYOUT_2_10_10_10] = {{10, 10, 10, 2}, FIXED, 0},
    [LAYOUT_8_8_8_8] = {{8, 8, 8, 8}, FIXED, 0},
    [LAYOUT_32_32] = {{32, 32}, INTEGERS | FLOAT, 0},
    [LAYOUT_16_16_16_16] = {{16, 16, 16, 16}, FIXED | FLOAT, 0},
    [LAYOUT_32_32_32] = {{32, 32, 32}, INTEGERS | FLOAT, 0},
    [LAYOUT_32_32_32_32] = {{32, 32, 32, 32}, INTEGERS | FLOAT, 0},
    [LAYOUT_5_6_5] = {{5, 6, 5}, 0, 0},
    [LAYOUT_1_5_5_5] = {{5, 5, 5, 1}, 0, 0},
    [LAYOUT_5_5_5_1] = {{1, 5, 5, 5}, 0, 0},
    [LAYOUT_4_4_4_4] = {{4, 4, 4, 4}, 0, 0},
};

// Those that only images have.
static const struct {
    TexelLayout layout;
    TexelNumber number;
    unsigned gfx10_code, later_code;
} image_formats[] = {
    {LAYOUT_8, NUMBER_SRGB, 128, 64},        {LAYOUT_8_8, NUMBER_SRGB, 129, 65},
    {LAYOUT_8_8_8_8, NUMBER_SRGB, 130, 66},  {LAYOUT_5_6_5, NUMBER_UNORM, 133, 68},
    {LAYOUT_1_5_5_5, NUMBER_UNORM, 134, 69}, {LAYOUT_5_5_5_1, NUMBER_UNORM, 135, 70},
    {LAYOUT_4_4_4_4, NUMBER_UNORM, 136, 71},
};

static bool is_modelled(unsigned layout, unsigned number) {
    for (size_t i = 0; i < COUNT_OF(image_formats); i++)
        if (image_formats[i].layout == layout && image_formats[i].number == number)
            return true;
    return layout < LAYOUT_COUNT && number < NUMBER_COUNT && layouts[layout].numbers >> number & 1;
}

bool texel_format_of_pair(TexelFormat *format, unsigned layout, unsigned number, Error *err) {
    *format = (TexelFormat){0};
    if (layout == LAYOUT_NONE)
        return true;
    if (!is_modelled(layout, number))
        return error_set(err, "data format %u with number format %u is not simulated", layout, number);
    const uint8_t *bits = layouts[layout].bits;
    *format = (TexelFormat){.layout = (TexelLayout)layout,
                            .number = (TexelNumber)number,
                            .size = (unsigned)(bits[0] + bits[1] + bits[2] + bits[3]) / 8};
    memcpy(format->bits, bits, sizeof format->bits);
    return true;
}

static unsigned coded_numbers(unsigned layout, unsigned generation) {
    return layouts[layout].numbers | (generation == 10 ? layouts[layout].reserved_on_gfx10 : 0);
}

static unsigned image_code(size_t row, unsigned generation) {
    return generation == 10 ? image_formats[row].gfx10_code : image_formats[row].later_code;
}

bool texel_format_of_code(TexelFormat *format, unsigned code, unsigned generation, Error *err) {
    if (code == 0)
        return texel_format_of_pair(format, LAYOUT_NONE, 0, err);
    unsigned counted = 0;
    for (unsigned layout = 0; layout < LAYOUT_COUNT; layout++)
        for (unsigned rest = coded_numbers(layout, generation); rest; rest &= rest - 1)
            if (++counted == code)
                return texel_format_of_pair(format, layout, (unsigned)__builtin_ctz(rest), err);
    for (size_t i = 0; i < COUNT_OF(image_formats); i++)
        if (image_code(i, generation) == code)
            return texel_format_of_pair(format, image_formats[i].layout, image_formats[i].number, err);
    return error_set(err, "format %u, a compressed, depth-stencil or video format, is not simulated", code);
}

unsigned texel_format_code(const TexelFormat *format, unsigned generation) {
    for (size_t i = 0; i < COUNT_OF(image_formats); i++)
        if (image_formats[i].layout == format->layout && image_formats[i].number == format->number)
            return image_code(i, generation);
    unsigned up_to_number = (2U << format->number) - 1;
    int code = __builtin_popcount(coded_numbers(format->layout, generation) & up_to_number);
    for (unsigned layout = 0; layout < format->layout; layout++)
        code += __builtin_popcount(coded_numbers(layout, generation));
    return (unsigned)code;
}
