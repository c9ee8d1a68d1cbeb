#include "sim/image/resource.h"

#include "base/bytes.h"

enum { FIRST_GENERATION = 8, GENERATIONS = 5, FIRST_IMAGE_TYPE = 8, BASE_SHIFT = 8 };
// gfx8 names a row of the kernel driver's table of tilings, and later GPUs a swizzle mode.
enum { GFX8_LINEAR_TILING = 8 };

// A field's first bit and width, on gfx8 to gfx12. Where it has no width it reads as 0.
typedef struct {
    uint8_t first, width;
} Field[GENERATIONS];

// clang-format off
#define EVERYWHERE(...) {{__VA_ARGS__}, {__VA_ARGS__}, {__VA_ARGS__}, {__VA_ARGS__}, {__VA_ARGS__}}
//                                    gfx8       gfx9       gfx10      gfx11      gfx12
static const Field image_base       = EVERYWHERE(0, 40);
static const Field image_layout     = {{52, 6},   {52, 6}};
static const Field image_number     = {{58, 4},   {58, 4}};
static const Field image_code       = {{0},       {0},       {52, 9},   {52, 8},   {49, 8}};
static const Field image_width      = {{64, 14},  {64, 14},  {62, 14},  {62, 14},  {62, 16}};
static const Field image_height     = {{78, 14},  {78, 14},  {78, 14},  {78, 14},  {78, 16}};
static const Field image_level_1    = {{0},       {0},       {95, 1}};
static const Field image_base_level = {{108, 4},  {108, 4},  {108, 4},  {108, 4},  {57, 5}};
static const Field image_last_level = {{112, 4},  {112, 4},  {112, 4},  {112, 4},  {111, 5}};
static const Field image_most_mip   = {{0},       {188, 4},  {164, 4},  {48, 4},   {44, 5}};
static const Field image_tiling     = EVERYWHERE(116, 5);
static const Field image_border     = {{0},       {157, 3},  {121, 3},  {121, 3},  {121, 3}};
static const Field image_type       = EVERYWHERE(124, 4);
static const Field image_depth      = {{128, 13}, {128, 13}, {128, 13}, {128, 13}, {128, 14}};
static const Field image_pitch      = {{141, 14}, {141, 16}, {128, 14}, {128, 14}, {128, 16}};
static const Field image_base_layer = {{160, 13}, {160, 13}, {144, 13}, {144, 13}, {144, 13}};
static const Field image_last_layer = {{173, 13}, {128, 13}, {128, 13}, {128, 13}, {128, 14}};
static const Field image_corners    = {{0},       {0},       {183, 1},  {183, 1},  {183, 1}};
static const Field image_compressed = {{213, 1},  {213, 1},  {213, 1},  {213, 1}};

static const Field selects[4]       = {EVERYWHERE(96, 3), EVERYWHERE(99, 3), EVERYWHERE(102, 3), EVERYWHERE(105, 3)};

static const Field sampler_wraps[3] = {EVERYWHERE(0, 3), EVERYWHERE(3, 3), EVERYWHERE(6, 3)};
static const Field sampler_texels   = EVERYWHERE(15, 1);
static const Field sampler_motion   = EVERYWHERE(19, 1);
static const Field sampler_degamma  = EVERYWHERE(20, 1);
static const Field sampler_truncate = EVERYWHERE(27, 1);
static const Field sampler_reduce   = EVERYWHERE(29, 2);
static const Field sampler_raw_srgb = {{0},       {108, 1},  {31, 1},   {31, 1},   {31, 1}};
static const Field sampler_magnify  = EVERYWHERE(84, 2);
static const Field sampler_minify   = EVERYWHERE(86, 2);
static const Field sampler_z_filter = EVERYWHERE(88, 2);
static const Field sampler_border   = EVERYWHERE(126, 2);

static const Field buffer_base      = EVERYWHERE(0, 48);
static const Field buffer_stride    = EVERYWHERE(48, 14);
static const Field buffer_records   = EVERYWHERE(64, 32);
static const Field buffer_number    = {{108, 3},  {108, 3}};
static const Field buffer_layout    = {{111, 4},  {111, 4}};
static const Field buffer_code      = {{0},       {0},       {108, 7},  {108, 6},  {108, 6}};
static const Field buffer_level_1   = {{0},       {0},       {120, 1}};
static const Field buffer_range     = {{0},       {0},       {124, 2},  {124, 2},  {124, 2}};
static const Field buffer_type      = EVERYWHERE(126, 2);
// clang-format on

// By the descriptor's BC swizzle: xyzw, xwyz, wzyx, wxyz, zyxw, yxwz.
static const uint8_t border_alphas[8] = {3, 1, 0, 0, 3, 2, 3, 3};

typedef struct {
    const uint32_t *words;
    unsigned generation;
} Source;

// A field that is not modelled, and so must be zero.
typedef struct {
    const Field *field;
    const char *what;
} Refusal;

static uint64_t get_wide(Source source, const Field field) {
    unsigned first = field[source.generation - FIRST_GENERATION].first;
    unsigned width = field[source.generation - FIRST_GENERATION].width;
    const uint32_t *word = &source.words[first / 32];
    uint64_t bits = word[0] | (first % 32 + width > 32 ? (uint64_t)word[1] << 32 : 0);
    return bits >> first % 32 & ((1ULL << width) - 1);
}

static uint32_t get(Source source, const Field field) {
    return (uint32_t)get_wide(source, field);
}

static void put(uint32_t *words, unsigned generation, const Field field, uint64_t value) {
    unsigned first = field[generation - FIRST_GENERATION].first;
    for (unsigned bit = 0; bit < field[generation - FIRST_GENERATION].width; bit++)
        words[(first + bit) / 32] |= (uint32_t)(value >> bit & 1) << (first + bit) % 32;
}

static bool refuse(const char *what, Error *err) {
    return error_set(err, "%s are not simulated", what);
}

static bool check_fields(Source source, const Refusal *refusals, size_t count, Error *err) {
    for (size_t i = 0; i < count; i++)
        if (get(source, *refusals[i].field))
            return refuse(refusals[i].what, err);
    return true;
}

static bool read_swizzle(Swizzle *swizzle, Source source, Error *err) {
    for (unsigned i = 0; i < 4; i++) {
        swizzle->from[i] = (uint8_t)get(source, selects[i]);
        if (swizzle->from[i] > SELECT_1 && swizzle->from[i] < SELECT_X)
            return error_set(err, "the descriptor has the reserved dst_sel %u", swizzle->from[i]);
    }
    return true;
}

static bool read_format(TexelFormat *format, Source source, const Field layout, const Field number,
                        const Field code, Error *err) {
    return source.generation >= 10
               ? texel_format_of_code(format, get(source, code), source.generation, err)
               : texel_format_of_pair(format, get(source, layout), get(source, number), err);
}

uint32_t image_usual_pitch(uint32_t width, const TexelFormat *format, unsigned generation) {
    return (uint32_t)align_up(width, (generation >= 12 ? 128 : 256) / format->size);
}

// From gfx10 the pitch shares its bits with the depth, and counts only where it exceeds the width.
static uint32_t read_pitch(const ImageResource *image, Source source) {
    uint32_t stated = get(source, image_pitch) + 1;
    if (source.generation < 10 || (image->dim <= DIM_2D && stated > image->size[0]))
        return stated;
    return image_usual_pitch(image->size[0], &image->format, source.generation);
}

static bool read_extent(ImageResource *image, Source source, Error *err) {
    image->first_layer = get(source, image_base_layer);
    uint32_t last = dim_is_array(image->dim) ? get(source, image_last_layer)
                    : image->dim == DIM_3D   ? get(source, image_depth)
                                             : 0;
    if (image->first_layer > (dim_is_array(image->dim) ? last : 0))
        return refuse("views that start outside an array's layers", err);
    image->size[0] = get(source, image_width) + 1;
    image->size[1] = dim_axes(image->dim) > 1 ? get(source, image_height) + 1 : 1;
    image->size[2] = last - image->first_layer + 1;
    image->is_tiled = get(source, image_tiling) != (source.generation == 8 ? GFX8_LINEAR_TILING : 0);
    image->pitch = image->is_tiled ? image->size[0] : read_pitch(image, source);
    return true;
}

bool image_resource_read(ImageResource *image, const uint32_t words[IMAGE_WORDS], unsigned generation,
                         Error *err) {
    static const Refusal refusals[] = {{&image_base_level, "mipmaps"},
                                       {&image_last_level, "mipmaps"},
                                       {&image_most_mip, "mipmaps"},
                                       {&image_corners, "corner-sampled images"},
                                       {&image_compressed, "images with colour compression"}};
    Source source = {words, generation};
    *image = (ImageResource){.size = {1, 1, 1}};
    if (!read_format(&image->format, source, image_layout, image_number, image_code, err))
        return false;
    if (image->format.layout == LAYOUT_NONE)
        return true;
    if (get(source, image_type) < FIRST_IMAGE_TYPE)
        return error_set(err, "the instruction's descriptor is not that of an image");
    image->dim = (ImageDim)(get(source, image_type) - FIRST_IMAGE_TYPE);
    if (image->dim == DIM_CUBE || image->dim >= DIM_2D_MSAA)
        return refuse(image->dim == DIM_CUBE ? "cube maps" : "multisampled images", err);
    if (image->format.layout == LAYOUT_32_32_32)
        return refuse("images with texels of 12 bytes", err);
    image->base = get_wide(source, image_base) << BASE_SHIFT;
    image->border_alpha = border_alphas[get(source, image_border)];
    return check_fields(source, refusals, COUNT_OF(refusals), err) &&
           read_swizzle(&image->swizzle, source, err) && read_extent(image, source, err);
}

// With one level and one filter, no level of detail can change a result.
bool sampler_resource_read(SamplerResource *sampler, const uint32_t words[SAMPLER_WORDS], unsigned generation,
                           Error *err) {
    enum { FILTER_LINEAR = 1, Z_FILTER_LINEAR = 2 };
    static const Refusal refusals[] = {{&sampler_motion, "samplers for motion compensation"},
                                       {&sampler_degamma, "samplers that force sRGB decoding"},
                                       {&sampler_raw_srgb, "samplers that skip sRGB decoding"},
                                       {&sampler_reduce, "minimum and maximum filters"}};
    Source source = {words, generation};
    unsigned filter = get(source, sampler_magnify);
    unsigned z_filter = get(source, sampler_z_filter);
    if (filter != get(source, sampler_minify))
        return refuse("samplers with one filter to magnify and another to minify", err);
    if (filter > FILTER_LINEAR)
        return refuse("anisotropic filters", err);
    *sampler =
        (SamplerResource){.is_linear = {filter, filter, z_filter ? z_filter == Z_FILTER_LINEAR : filter},
                          .is_normalized = !get(source, sampler_texels),
                          .truncates = get(source, sampler_truncate),
                          .border = (Border)get(source, sampler_border)};
    for (unsigned axis = 0; axis < 3; axis++) {
        sampler->wrap[axis] = (Wrap)get(source, sampler_wraps[axis]);
        if (sampler->wrap[axis] == WRAP_HALF_BORDER || sampler->wrap[axis] == WRAP_MIRROR_ONCE_HALF_BORDER)
            return refuse("samplers that clamp to half the border", err);
    }
    if (sampler->border == BORDER_FROM_TABLE)
        return refuse("border colours from a table", err);
    return check_fields(source, refusals, COUNT_OF(refusals), err);
}

bool buffer_resource_read(BufferResource *buffer, const uint32_t words[BUFFER_WORDS],
                          const TexelFormat *stated, unsigned generation, Error *err) {
    Source source = {words, generation};
    *buffer = (BufferResource){.base = get_wide(source, buffer_base),
                               .stride = get(source, buffer_stride),
                               .records = get(source, buffer_records),
                               .range = generation >= 10 ? (BufferRange)get(source, buffer_range)
                                                         : RANGE_BY_INSTRUCTION};
    if (get(source, buffer_type))
        return error_set(err, "the instruction's descriptor is not that of a buffer");
    bool is_bound = get(source, buffer_layout) || get(source, buffer_code);
    if (!stated || !is_bound)
        return read_format(&buffer->format, source, buffer_layout, buffer_number, buffer_code, err) &&
               (!is_bound || read_swizzle(&buffer->swizzle, source, err));
    buffer->format = *stated;
    for (unsigned i = 0; i < 4; i++)
        buffer->swizzle.from[i] = (uint8_t)(stated->bits[i] ? SELECT_X + i : SELECT_0);
    return true;
}

static void put_swizzle(uint32_t *words, unsigned generation, Swizzle swizzle) {
    for (unsigned i = 0; i < 4; i++)
        put(words, generation, selects[i], swizzle.from[i]);
}

static unsigned border_swizzle(unsigned alpha) {
    unsigned swizzle = 0;
    while (border_alphas[swizzle] != alpha)
        swizzle++;
    return swizzle;
}

void image_resource_write(uint32_t words[IMAGE_WORDS], const ImageResource *image, unsigned generation) {
    put(words, generation, image_base, image->base >> BASE_SHIFT);
    put(words, generation, image_layout, image->format.layout);
    put(words, generation, image_number, image->format.number);
    put(words, generation, image_code, texel_format_code(&image->format, generation));
    put(words, generation, image_width, image->size[0] - 1);
    put(words, generation, image_height, image->size[1] - 1);
    put(words, generation, image_level_1, 1);
    put_swizzle(words, generation, image->swizzle);
    put(words, generation, image_tiling, generation == 8 ? GFX8_LINEAR_TILING : 0);
    put(words, generation, image_border, border_swizzle(image->border_alpha));
    put(words, generation, image_type, FIRST_IMAGE_TYPE + image->dim);
    put(words, generation, image_depth, image->size[2] - 1);
    if (dim_is_array(image->dim))
        put(words, generation, image_last_layer, image->size[2] - 1);
    if (generation < 10)
        put(words, generation, image_pitch, image->pitch - 1);
}

// These fields are the same on every generation.
void sampler_resource_write(uint32_t words[SAMPLER_WORDS], const SamplerResource *sampler) {
    for (unsigned axis = 0; axis < 3; axis++)
        put(words, FIRST_GENERATION, sampler_wraps[axis], sampler->wrap[axis]);
    put(words, FIRST_GENERATION, sampler_texels, !sampler->is_normalized);
    put(words, FIRST_GENERATION, sampler_magnify, sampler->is_linear[0]);
    put(words, FIRST_GENERATION, sampler_minify, sampler->is_linear[0]);
    put(words, FIRST_GENERATION, sampler_border, sampler->border);
}

void buffer_resource_write(uint32_t words[BUFFER_WORDS], const BufferResource *buffer, unsigned generation) {
    put(words, generation, buffer_base, buffer->base);
    put(words, generation, buffer_stride, buffer->stride);
    put(words, generation, buffer_records, buffer->records);
    put_swizzle(words, generation, buffer->swizzle);
    put(words, generation, buffer_layout, buffer->format.layout);
    put(words, generation, buffer_number, buffer->format.number);
    put(words, generation, buffer_code, texel_format_code(&buffer->format, generation));
    put(words, generation, buffer_level_1, 1);
    put(words, generation, buffer_range, buffer->range);
}
