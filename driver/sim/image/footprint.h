// Which texels an access touches, and with which weights. Nothing here reads memory.
#pragma once

#include "sim/image/resource.h"

enum { MOST_TAPS = 8 };

typedef struct {
    uint64_t address;
    bool is_inside; // when not, a load gives the border colour or zeros, and a store is dropped
    double weight;
} Tap;

typedef struct {
    Tap taps[MOST_TAPS];
    unsigned count;
} Footprint;

// In all of these the third coordinate is the depth or the layer, and those that the image lacks are ignored.
Tap image_tap(const ImageResource *image, const uint32_t at[3]);

typedef struct {
    float at[3];
    int offsets[3]; // in texels
} SamplePoint;

// Texels of no weight are left out.
void footprint_of_sample(Footprint *footprint, const ImageResource *image, const SamplerResource *sampler,
                         const SamplePoint *point);
// The four of a bilinear filter, in the order of gather4's results.
void footprint_of_gather(Footprint *footprint, const ImageResource *image, const SamplerResource *sampler,
                         const SamplePoint *point);
