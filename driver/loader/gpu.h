// The machine's GPUs, as ROCr presents them, and the choice between them and the simulator.
#pragma once

#include "loader/loader.h"

enum { GPU_PRODUCT_SIZE = 64 };

typedef struct {
    DeviceInfo device;
    char product[GPU_PRODUCT_SIZE];
    uint32_t compute_units;
    uint64_t memory_size;
} GpuInfo;

// The first call starts ROCr. Having no GPU is an error, which says why and what to do.
bool gpu_count(size_t *count, Error *err);
// NULL past the last. It lasts until the process ends.
const GpuInfo *gpu_info(size_t index);
// ROCr's file, or NULL when it was not loaded.
const char *gpu_runtime_path(void);
// Whether the machine has the kernel driver, usable or not.
bool gpu_driver_is_present(void);
Device *device_open_gpu(size_t index, Error *err);

typedef enum { CHOOSE_AUTO, CHOOSE_GPU, CHOOSE_SIMULATOR } DeviceChoice;

// Whether the choice allows a GPU, and one of them runs code for the target.
bool device_choice_takes_gpu(DeviceChoice choice, const Target *target);
// False, with the reason, when no device that the choice allows runs the target.
bool device_choice_supports(DeviceChoice choice, const Target *target, Error *err);
// The first GPU that runs config->target, or else the simulator, as far as the choice allows.
Device *device_open_choice(DeviceChoice choice, const SimConfig *config, Error *err);
// What to build when no target is given: the first GPU's processor, or else "gfx906".
const char *device_choice_default_target(DeviceChoice choice);
