// Printing the counts of `hsacc run --stats` and the times of --repeat.
#pragma once

#include "runner/run_timing.h"

#include <jansson.h>

void stats_print(const LaunchResult *result);
json_t *stats_json(const LaunchResult *result);
void timing_print(const Timing *timing);
json_t *timing_json(const Timing *timing);
