// A few standard headers for a toolchain that has only hiprtc's header, with which the host's would clash.
// Their texts are in standard/.
#pragma once

#include "toolchain/compiler.h"

bool standard_headers_have(const char *name);
// Where they are or would be. The C++ headers are in its subfolder STANDARD_CXX_FOLDER.
const char *standard_headers_folder(Arena *arena, const CompilerInfo *info);
#define STANDARD_CXX_FOLDER "c++"
// Writes those that are missing or damaged.
bool standard_headers_prepare(const CompilerInfo *info, Error *err);
