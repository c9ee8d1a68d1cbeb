// SPIR-V wants each block after the blocks that dominate it. The Khronos translator for LLVM 15 keeps LLVM's
// order, which may be any.
#pragma once

#include "base/buffer.h"

// Appends the module with each function's blocks in reverse postorder, and the unreachable ones last.
bool spirv_order_blocks(Buffer *out, Bytes module, Error *err);
