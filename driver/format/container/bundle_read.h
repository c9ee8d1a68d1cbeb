// Reading the table of a plain clang offload bundle.
#pragma once

#include "format/container/container_entry.h"

#define BUNDLE_MAGIC "__CLANG_OFFLOAD_BUNDLE__"

// Appends the entries, the host's too, without touching their content. `bytes` start with the magic and
// may go on past the bundle, whose `size` is where its table and all its entries end.
bool bundle_read(ContainerEntries *entries, size_t *size, Bytes bytes, Error *err);
