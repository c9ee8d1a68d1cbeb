// Images and samplers as ROCr would describe them to a kernel, but never tiled.
#pragma once

#include "device/device.h"

// A descriptor, and for an image what the device library reads after it.
enum { DESCRIPTION_WORDS = 12 };

// The texels lie in `rows` rows, each `pitch` bytes after the last.
typedef struct {
    uint64_t rows, row_size, pitch;
} ImageRows;

ImageRows sim_image_rows(const ImageShape *shape, unsigned generation);
// Fills zeroed words. An image's `data` is set.
void sim_image_describe(uint32_t words[DESCRIPTION_WORDS], const DeviceImage *image, unsigned generation);
