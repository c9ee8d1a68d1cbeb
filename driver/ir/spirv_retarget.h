// Turning the spir64 IR that the Khronos translator makes into IR for AMDGPU.
#pragma once

#include "base/buffer.h"

// Ends the name of a function with a private pointer or a struct in its signature. Code from other languages
// passes those in another way, and so must not find it.
#define SPIRV_ONLY_SUFFIX ".spirv"

// What depends on the toolchain, and on the device libraries that will be linked.
typedef struct {
    bool flush_denormals;
    bool flat_is_default; // as from LLVM 20: an event is a flat pointer, and names do not spell that space
    // A volatile access to a function's own variable is private, not flat.
    bool private_volatiles;
} SpirvLibraries;

// `ir_text` is as LLVM prints it, with opaque pointers. Other text is safe, and LLVM then rejects the result.
bool spirv_retarget(Buffer *out, Bytes ir_text, SpirvLibraries libraries, Error *err);
