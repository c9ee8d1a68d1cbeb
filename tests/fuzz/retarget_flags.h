// For the targets that retarget SPIR-V, whose first byte holds the settings.
#pragma once

#include "ir/spirv_retarget.h"

static inline bool take_libraries(SpirvLibraries *libraries, Bytes *input) {
    Bytes flags;
    if (!bytes_take(&flags, input, 1))
        return false;
    *libraries = (SpirvLibraries){.flush_denormals = flags.data[0] & 1,
                                  .flat_is_default = flags.data[0] & 2,
                                  .private_volatiles = flags.data[0] & 4};
    return true;
}
