// spirv_retarget for AMDGCN-flavoured SPIR-V, which is HIP code that calls AMDGPU intrinsics.
#pragma once

#include "ir/spirv_retarget.h"

// clang imports llvm.a.b as spirv.llvm_a_b. Translators turn that back, but with pointer types that they then
// reject, so it passes them under a name of the same length.
#define INTRINSIC_PREFIX "spirv.llvm_"
#define HIDDEN_PREFIX "hsacc.llvm_"

// Takes the translation of what spirv_amdgcn_make_plain wrote. `version` is the code object's.
bool spirv_amdgcn_retarget(Buffer *out, Bytes ir_text, unsigned version, SpirvLibraries libraries,
                           Error *err);
