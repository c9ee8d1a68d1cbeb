// The keys and values that describe an image or a sampler on an argument's line.
#pragma once

#include "device/image_shape.h"

// Reads those at the end of `text`, and blanks them out, which leaves the values and any tolerance.
bool image_words_take(ImageShape *shape, char *text, Error *err);
// Reads them from the start of `rest`.
bool sampler_words_take(SamplerMode *mode, char **rest, Error *err);
