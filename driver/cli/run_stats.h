// The counts of `hsacc run --stats`.
#pragma once

#include "loader/loader.h"

#include <jansson.h>

void stats_print(const LaunchResult *result);
json_t *stats_json(const LaunchResult *result);
