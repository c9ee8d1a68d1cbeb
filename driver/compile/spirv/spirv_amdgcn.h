// What AMDGCN-flavoured SPIR-V, which is HIP code that calls AMDGPU intrinsics, needs beyond OpenCL's.
#pragma once

#include "compile/pipeline.h"
#include "format/spirv/spirv.h"
#include "ir/spirv_amdgcn_retarget.h"

// Asks comgr for AMDGPU bitcode. Its version does not tell whether it was built with SPIR-V, so the module
// itself is the probe: false means that the Khronos translator must do the work.
bool spirv_amdgcn_ask_comgr(Buffer *bitcode, Pipeline *pipeline, Bytes module);

// Appends the module in a form that every Khronos translator reads.
void spirv_amdgcn_make_plain(Buffer *out, const SpirvModule *module);
