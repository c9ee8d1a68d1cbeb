// Handing a dispatch packet to a GPU's simulator.
#pragma once

#include "preload/queue.h"

// As sim_dispatch. What the checks find is reported on the way.
bool kernel_run(LaunchResult *result, Queue *queue, const DispatchPacket *slot, uint64_t index, Error *err);
