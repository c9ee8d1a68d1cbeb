// Allocations, and which GPUs may reach each. As on most cards, the host cannot touch device memory.
#pragma once

#include "preload/driver.h"

// In the driver's file. sharing.c describes an allocation there.
enum { ROOM_BEFORE_ALLOCATION = 64 * 1024 };

typedef struct Allocation {
    SimRegion region; // at address 0 for memory that the program maps itself
    uint64_t size;    // in whole pages
    uint64_t offset;  // in its file; 0 for the program's own memory
    uint32_t flags;
    Gpu *owner;
    bool is_imported;
    int imported_file; // which it owns
    bool is_mapped[MOST_GPUS];
} Allocation;

// Fills in the region, and gives it a part of the driver's file unless it has `host` already.
int memory_add(uint64_t *handle, Driver *driver, Allocation *wanted);
// Describes an allocation that is about to be exported. False for one that cannot be.
bool memory_share(Allocation *copy, Driver *driver, uint64_t handle);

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
bool memory_page_is_mapped(Driver *driver, const Gpu *gpu, uint64_t address);
// Maps the allocation at `address` on every GPU, if an older one pins the memory that lay there.
void memory_map_if_hidden(Driver *driver, uint64_t address);
