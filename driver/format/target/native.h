// The GPUs in this machine, as the kernel driver lists them.
#pragma once

#include "format/target/target.h"

// Names a folder to read in place of the driver's.
#define TOPOLOGY_VARIABLE "HSACC_KFD_TOPOLOGY"

// Adds the processor of each GPU that ROCr would show, by the name that it would give. Having none is an
// error.
bool native_targets(TargetList *targets, Error *err);
