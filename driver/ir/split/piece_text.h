// Writing a piece as a module of its own.
#pragma once

#include "base/buffer.h"
#include "ir/split/partition.h"

// The text depends only on what the piece holds: not on the rest of the module, its order or its numbering.
// Several pieces may be written at once.
void piece_text_write(Buffer *out, const Partition *partition, size_t piece);
