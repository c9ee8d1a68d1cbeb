// The virtual machine as the kernel driver describes it in sysfs: one CPU node, then a node for each GPU.
#pragma once

#include "sandbox/sandbox.h"
#include "sandbox/tree.h"

#define TOPOLOGY_FOLDER "/sys/devices/virtual/kfd/kfd/topology"

enum { MOST_GPUS = 16, FIRST_GPU_ID = 1000, FIRST_RENDER_MINOR = 128, AMD_VENDOR_ID = 0x1002 };

// The bytes of device memory that each GPU has.
uint64_t topology_memory_size(void);
// On the PCI bus, where no card has another function.
unsigned topology_bus(size_t gpu_index);
void topology_write(Tree *tree, const SandboxSettings *settings);
