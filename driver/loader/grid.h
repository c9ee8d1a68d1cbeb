// The shape of a launch.
#pragma once

#include "loader/module.h"

// Unused dimensions have size 1 and offset 0.
typedef struct {
    unsigned dimensions;
    uint32_t size[3];
    uint32_t group_size[3];
    uint64_t offset[3];
} Grid;

// Chooses a group size where the launch gives none, and checks that the kernel and its device allow it.
bool grid_plan(Grid *grid, const LoadedKernel *kernel, const Launch *launch, Error *err);
