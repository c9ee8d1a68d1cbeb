// What ROCr tells of each GPU. It is read once, and lasts until the process ends.
#pragma once

#include "device/rocr/gpu.h"
#include "device/rocr/rocr_library.h"

#include <stdatomic.h>

// A pool that an agent lacks is zero.
typedef struct {
    RocrHandle coarse, fine, kernarg;
    size_t coarse_size, lds_size;
} RocrPools;

// After either, the kernel driver runs nothing more of this process's on the GPU.
typedef enum { LOSS_NONE, LOSS_PAGE_FAULT, LOSS_RESET } RocrLoss;

typedef struct {
    GpuInfo info;
    char name[GPU_PRODUCT_SIZE + TARGET_TEXT_SIZE];
    RocrHandle agent, host_agent;
    RocrPools pools, host_pools;
    RocrEnum profile;
    uint32_t max_group_size, queue_size, waves_per_unit;
    uint64_t ticks_per_second;
    _Atomic unsigned running; // this library's launches
    _Atomic RocrLoss loss;
    uint64_t fault_address;
    bool has_one_suspect; // nothing else of the process can have been running then
} RocrGpu;

// NULL past the last.
RocrGpu *rocr_gpu(size_t index);
// False, with the cause, for a GPU that is lost. The first is for work that has yet to start.
bool rocr_gpu_check(const RocrGpu *gpu, Error *err);
bool rocr_gpu_check_running(const RocrGpu *gpu, Error *err);
