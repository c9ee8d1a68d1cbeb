#include "sim/image/footprint.h"

#include <math.h>

// The texture unit holds a coordinate in fixed point, with this many steps to a texel.
enum { STEPS = 256 };
static const uint32_t in_border = UINT32_MAX;

// A tiled image's true order depends on the card's memory channels, so only image instructions can rely on
// it. Here each slice runs backwards, which fits any tiling's room, and which plain accesses get wrong too.
Tap image_tap(const ImageResource *image, const uint32_t at[3]) {
    uint32_t x = at[0];
    uint32_t y = dim_axes(image->dim) > 1 ? at[1] : 0;
    uint32_t z = image->dim > DIM_2D ? at[2] : 0;
    if (image->format.layout == LAYOUT_NONE || x >= image->size[0] || y >= image->size[1] ||
        z >= image->size[2])
        return (Tap){.weight = 1};
    uint64_t slice = (uint64_t)image->pitch * image->size[1];
    uint64_t within = (uint64_t)y * image->pitch + x;
    uint64_t index = (image->first_layer + z) * slice + (image->is_tiled ? slice - 1 - within : within);
    return (Tap){image->base + index * image->format.size, true, 1};
}

static int64_t modulo(int64_t value, int64_t divisor) {
    return (value % divisor + divisor) % divisor;
}

static uint32_t wrap_index(int64_t index, int64_t size, Wrap wrap) {
    if (wrap == WRAP_REPEAT)
        return (uint32_t)modulo(index, size);
    if (wrap == WRAP_MIRROR)
        index = modulo(index + size, 2 * size) - size;
    if (index < 0 && wrap != WRAP_EDGE && wrap != WRAP_BORDER)
        index = -1 - index;
    if (index >= 0 && index < size)
        return (uint32_t)index;
    if (wrap == WRAP_BORDER || wrap == WRAP_MIRROR_ONCE_BORDER)
        return in_border;
    return index < 0 ? 0 : (uint32_t)(size - 1);
}

// Fits an int64_t with room to spare. NaN becomes 0.
static int64_t to_integer(double whole) {
    const double far = 0x1p60;
    return isnan(whole) ? 0 : (int64_t)fmin(fmax(whole, -far), far);
}

// The texels on either side of a coordinate.
typedef struct {
    uint32_t index[2];
    double weight[2];
} Span;

static Span span_along(const ImageResource *image, const SamplerResource *sampler, const SamplePoint *point,
                       unsigned axis, bool is_linear) {
    uint32_t size = image->size[axis];
    if (axis >= dim_axes(image->dim))
        return (Span){{wrap_index(to_integer(nearbyintf(point->at[axis])), size, WRAP_EDGE)}, {1}};
    double steps = (double)point->at[axis] * (sampler->is_normalized ? size : 1) * (double)STEPS;
    int64_t fixed = to_integer(floor(sampler->truncates && !is_linear ? steps : steps + 0.5)) +
                    (int64_t)point->offsets[axis] * STEPS - (is_linear ? STEPS / 2 : 0);
    int64_t fraction = modulo(fixed, STEPS);
    int64_t first = (fixed - fraction) / STEPS;
    double share = is_linear ? (double)fraction / (double)STEPS : 0;
    Wrap wrap = sampler->wrap[axis];
    return (Span){{wrap_index(first, size, wrap), wrap_index(first + 1, size, wrap)}, {1 - share, share}};
}

// Bit i of `corner` picks the side along axis i.
static Tap corner_tap(const ImageResource *image, const Span spans[3], unsigned corner) {
    uint32_t at[3];
    double weight = 1;
    for (unsigned axis = 0; axis < 3; axis++) {
        at[axis] = spans[axis].index[corner >> axis & 1];
        weight *= spans[axis].weight[corner >> axis & 1];
    }
    Tap tap = image_tap(image, at);
    tap.weight = weight;
    return tap;
}

void footprint_of_sample(Footprint *footprint, const ImageResource *image, const SamplerResource *sampler,
                         const SamplePoint *point) {
    Span spans[3];
    for (unsigned axis = 0; axis < 3; axis++)
        spans[axis] = span_along(image, sampler, point, axis, sampler->is_linear[axis]);
    footprint->count = 0;
    for (unsigned corner = 0; corner < 1U << dim_axes(image->dim); corner++) {
        Tap tap = corner_tap(image, spans, corner);
        if (tap.weight > 0)
            footprint->taps[footprint->count++] = tap;
    }
}

void footprint_of_gather(Footprint *footprint, const ImageResource *image, const SamplerResource *sampler,
                         const SamplePoint *point) {
    static const unsigned corners[] = {2, 3, 1, 0}; // from the lower left, counter-clockwise
    Span spans[3];
    for (unsigned axis = 0; axis < 3; axis++)
        spans[axis] = span_along(image, sampler, point, axis, axis < 2);
    for (footprint->count = 0; footprint->count < 4; footprint->count++)
        footprint->taps[footprint->count] = corner_tap(image, spans, corners[footprint->count]);
}
