// A toolchain's device libraries and headers.
#pragma once

#include "toolchain/compiler.h"

// Copies the parts that live inside libraries into info->prepared. Other processes may be doing the same.
bool toolchain_parts_unpack(const CompilerInfo *info, Arena *arena, Worker *worker, Error *err);
bool toolchain_parts_are_unpacked(const CompilerInfo *info, Arena *arena);
// The library whose built-in header stands in for HIP's, or NULL when none is needed or there is none.
const char *toolchain_parts_hiprtc(const CompilerInfo *info, Arena *arena);
// Sets the folders in `info`. A part that is missing stays NULL, and is an error only when needed.
void toolchain_parts_locate(CompilerInfo *info, Arena *arena);

// The SPIR-V translator, or NULL when the toolchain has none.
const char *toolchain_parts_translator(Arena *arena, const CompilerInfo *info);
// The shared library that does its work, or NULL when that is linked in.
const char *toolchain_parts_translator_library(Arena *arena, const CompilerInfo *info);
