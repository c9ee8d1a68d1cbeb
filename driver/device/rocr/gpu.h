// The machine's GPUs, as ROCr presents them.
#pragma once

#include "base/strlist.h"
#include "device/device.h"

enum { GPU_PRODUCT_SIZE = 64 };

typedef struct {
    DeviceInfo device;
    char product[GPU_PRODUCT_SIZE];
    uint32_t compute_units;
    uint64_t memory_size;
} GpuInfo;

// These three do not start ROCr, and are for before it starts.
bool gpu_may_exist(void);
// Where to look for ROCr first. The first list that is given counts, and must last until the process ends.
void gpu_prefer_runtime(const StrList *prefixes);
// For a program that has no other use for GPUs: it survives every fault, and leaves no core file.
void gpu_claim_process(void);

// The first call starts ROCr. Having no GPU is an error, which says why and what to do.
bool gpu_count(size_t *count, Error *err);
// NULL past the last. It lasts until the process ends.
const GpuInfo *gpu_info(size_t index);
// ROCr's file, or NULL when it was not loaded.
const char *gpu_runtime_path(void);
// Whether the machine has the kernel driver, usable or not.
bool gpu_driver_is_present(void);
Device *device_open_gpu(size_t index, Error *err);
