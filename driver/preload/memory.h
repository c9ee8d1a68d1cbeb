// Allocations, and which GPUs may reach each. As on most cards, the host cannot touch device memory.
#pragma once

#include "preload/driver.h"

int memory_allocate(Driver *driver, struct kfd_ioctl_alloc_memory_of_gpu_args *arguments);
int memory_free(Driver *driver, uint64_t handle);
int memory_map(Driver *driver, struct kfd_ioctl_map_memory_to_gpu_args *arguments);
int memory_unmap(Driver *driver, struct kfd_ioctl_unmap_memory_from_gpu_args *arguments);
uint64_t memory_available(Driver *driver, const Gpu *gpu);

// The driver is asked for whole pages. This narrows an allocation to what the program asked the runtime for.
void memory_narrow(Driver *driver, uint64_t address, uint64_t size);
// Shrinks the region to the part around `address` that no allocation covers. False if one covers `address`.
bool memory_exclude_allocations(SimRegion *region, Driver *driver, uint64_t address);
// The GPU that the memory at `address` was allocated for, or NULL.
Gpu *memory_owner(Driver *driver, uint64_t address);
