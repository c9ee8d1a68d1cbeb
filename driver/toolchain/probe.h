// Learning what a toolchain is, once: the answers and its unpacked parts are kept in the cache folder.
#pragma once

#include "toolchain/compiler.h"

// Both take an `info` that has only its toolchain set, and fill in the rest.

// False when the cache folder holds nothing that is still true for this toolchain.
bool probe_recall(CompilerInfo *info, Arena *arena);
bool probe_toolchain(CompilerInfo *info, Arena *arena, Worker *worker, Error *err);
