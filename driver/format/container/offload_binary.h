// Reading LLVM offload binaries, versions 1 and 2.
#pragma once

#include "format/container/container_entry.h"

#define OFFLOAD_BINARY_MAGIC "\x10\xff\x10\xad"

// Appends the images, each named "TRIPLE--ARCH". `bytes` start with the magic and may go on past the
// binary's `size`.
bool offload_binary_read(ContainerEntries *entries, size_t *size, Bytes bytes, Error *err);
