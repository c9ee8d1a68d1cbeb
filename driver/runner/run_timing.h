// Timing repeated launches.
#pragma once

#include "loader/loader.h"

typedef struct {
    unsigned launches; // 0 until they are measured
    double least, median, most;
    bool simulated;
} Timing;

// Launches the kernel `count` times. A GPU's times are its dispatch timestamps.
bool timing_measure(Timing *timing, const Device *device, const LoadedKernel *kernel, const Launch *launch,
                    unsigned count, Error *err);
