// Trying a toolchain out, with a small program in each language.
#pragma once

#include "toolchain/compiler.h"

size_t toolchain_probe_count(void);
const char *toolchain_probe_name(size_t index);
// The error says what is missing, or holds the compiler's first message.
bool toolchain_probe_run(Compiler *compiler, size_t index, const Target *target, Error *err);
