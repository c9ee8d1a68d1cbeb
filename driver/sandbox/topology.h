// The virtual machine as the kernel driver describes it in sysfs: one CPU node, then a node for each GPU.
#pragma once

#include "format/target/target.h"

#include <stdint.h>

enum { MOST_GPUS = 16, FIRST_GPU_ID = 1000, FIRST_RENDER_MINOR = 128 };

// The bytes of device memory that each GPU has.
uint64_t topology_memory_size(void);
bool topology_write(const char *folder, const TargetList *targets, Error *err);
