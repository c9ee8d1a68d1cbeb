// Spack gives comgr, clang's headers, the device libraries and HIP a prefix each.
#pragma once

#include "toolchain/toolchain.h"

// When Spack installed the toolchain's prefix, adds those of the packages that it was built with as parts.
void spack_add_dependencies(Toolchain *toolchain, Arena *arena);
// Sets the prefix and the parts from the variables that `spack load` and its modules set. False when they
// name no comgr.
bool spack_find_loaded(Toolchain *toolchain, Arena *arena);
