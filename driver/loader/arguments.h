// Filling a kernel's argument block, which starts as kernarg_size zeros.
#pragma once

#include "loader/grid.h"

// Checks and writes the explicit arguments. `lds_size` is all that a work-group then needs.
bool arguments_pack(uint8_t *kernarg, uint32_t *lds_size, const LoadedKernel *kernel, const Launch *launch,
                    Error *err);

typedef struct {
    const Grid *grid;
    uint32_t dynamic_lds;
    uint64_t printf_buffer, hostcall_buffer;
} HiddenValues;

bool arguments_pack_hidden(uint8_t *kernarg, const LoadedKernel *kernel, const HiddenValues *values,
                           Error *err);
