// The descriptors of images, samplers and typed buffers, as each generation lays them out.
#pragma once

#include "sim/image/texel_convert.h"

enum { IMAGE_WORDS = 8, SAMPLER_WORDS = 4, BUFFER_WORDS = 4 };

// As an instruction's `dim` numbers them. A descriptor's type is 8 more.
typedef enum {
    DIM_1D,
    DIM_2D,
    DIM_3D,
    DIM_CUBE,
    DIM_1D_ARRAY,
    DIM_2D_ARRAY,
    DIM_2D_MSAA,
    DIM_2D_MSAA_ARRAY,
} ImageDim;

static inline bool dim_is_array(ImageDim dim) {
    return dim == DIM_1D_ARRAY || dim == DIM_2D_ARRAY;
}

// Without the layer of an array.
static inline unsigned dim_axes(ImageDim dim) {
    return dim == DIM_1D || dim == DIM_1D_ARRAY ? 1 : dim == DIM_3D ? 3 : 2;
}

typedef struct {
    uint64_t base;
    TexelFormat format; // of no layout when nothing is bound
    Swizzle swizzle;
    ImageDim dim;
    uint32_t size[3]; // width, height, and depth or layers; 1 for what it lacks
    uint32_t first_layer;
    uint32_t pitch; // of a row, in texels
    bool is_tiled;
    unsigned border_alpha; // the channel in memory that gets the border colour's alpha
} ImageResource;

typedef enum {
    WRAP_REPEAT,
    WRAP_MIRROR,
    WRAP_EDGE,
    WRAP_MIRROR_ONCE_EDGE,
    WRAP_HALF_BORDER,
    WRAP_MIRROR_ONCE_HALF_BORDER,
    WRAP_BORDER,
    WRAP_MIRROR_ONCE_BORDER,
} Wrap;

typedef enum { BORDER_TRANSPARENT, BORDER_BLACK, BORDER_WHITE, BORDER_FROM_TABLE } Border;

typedef struct {
    Wrap wrap[3];
    bool is_linear[3];
    bool is_normalized;
    bool truncates; // a coordinate for the nearest texel, and does not round it to a 256th
    Border border;
} SamplerResource;

// When an access lies outside a buffer.
typedef enum { RANGE_RECORD, RANGE_INDEX, RANGE_EMPTY, RANGE_BYTES, RANGE_BY_INSTRUCTION } BufferRange;

typedef struct {
    uint64_t base;
    TexelFormat format;
    Swizzle swizzle;
    uint32_t stride, records;
    BufferRange range;
} BufferResource;

// Each is false, and names it, for anything that is not modelled.
bool image_resource_read(ImageResource *image, const uint32_t words[IMAGE_WORDS], unsigned generation,
                         Error *err);
bool sampler_resource_read(SamplerResource *sampler, const uint32_t words[SAMPLER_WORDS], unsigned generation,
                           Error *err);
// `stated` is the format of a tbuffer instruction, which replaces the descriptor's; otherwise NULL.
bool buffer_resource_read(BufferResource *buffer, const uint32_t words[BUFFER_WORDS],
                          const TexelFormat *stated, unsigned generation, Error *err);

// The pitch of an image that is not tiled, unless its descriptor gives another.
uint32_t image_usual_pitch(uint32_t width, const TexelFormat *format, unsigned generation);

// Each fills zeroed words. The image is not tiled, and has the usual pitch.
void image_resource_write(uint32_t words[IMAGE_WORDS], const ImageResource *image, unsigned generation);
void sampler_resource_write(uint32_t words[SAMPLER_WORDS], const SamplerResource *sampler);
void buffer_resource_write(uint32_t words[BUFFER_WORDS], const BufferResource *buffer, unsigned generation);
