// Working out what one piece of device code is, and which target it is for.
#pragma once

#include "format/container/container.h"

// Reads no more than the headers of the content. Fails only for a damaged code object.
bool image_read(Image *image, const char *entry, Bytes content, Error *err);
// Whether a file that no container names is device code by itself.
bool image_is_bare(Bytes bytes);
