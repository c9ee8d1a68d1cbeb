// Building one output, and writing it with its record.
#pragma once

#include "project/variants.h"

// Appends the compiler's messages, and a cache that cannot be written to `cache_warning`. An error with an
// empty message means that the messages tell why. Several outputs may be built at once.
bool output_build(Buffer *messages, Buffer *cache_warning, Output *output, Toolset *toolset, Journal *journal,
                  Error *err);
