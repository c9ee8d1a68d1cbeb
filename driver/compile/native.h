// The GPUs in this machine, as the kernel driver lists them.
#pragma once

#include "format/target.h"

// Adds the processor of each GPU. Having none is an error.
bool native_targets(TargetList *targets, Error *err);
