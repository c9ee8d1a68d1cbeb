// What AMDGCN-flavoured SPIR-V, which is HIP code that calls AMDGPU intrinsics, needs beyond OpenCL's.
#pragma once

#include "compile/run.h"
#include "compile/spirv_retarget.h"
#include "format/spirv.h"

// clang imports llvm.a.b as spirv.llvm_a_b. Translators turn that back, but with pointer types that they then
// reject, so it passes them under a name of the same length.
#define INTRINSIC_PREFIX "spirv.llvm_"
#define HIDDEN_PREFIX "hsacc.llvm_"

// Asks comgr for AMDGPU bitcode. Its version does not tell whether it was built with SPIR-V, so the module
// itself is the probe: false means that the Khronos translator must do the work.
bool spirv_amdgcn_ask_comgr(Buffer *bitcode, Run *run, Bytes module);

// Appends the module in a form that every Khronos translator reads.
void spirv_amdgcn_make_plain(Buffer *out, const SpirvModule *module);
// spirv_retarget for the translation of that form. `version` is the code object's.
bool spirv_amdgcn_retarget(Buffer *out, Bytes ir_text, unsigned version, SpirvLibraries libraries,
                           Error *err);
