// What a precompiled header would lose of a preamble, as far as its text shows.
#pragma once

#include "base/buffer.h"

// From the preprocessed text: the reason not to precompile it, or NULL. `has_relative_names` is of its files.
const char *preamble_find_obstacle(Bytes preprocessed, bool has_relative_names);
// The preprocessor does not print push_macro. Appends lines that fail at the end of the preamble if a macro
// that this file pushes was never popped.
void preamble_add_pop_tests(Buffer *tests, Bytes file);
