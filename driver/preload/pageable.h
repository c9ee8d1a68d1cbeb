// With xnack on, a GPU reaches all of the program's own memory, with no mapping made beforehand.
#pragma once

#include "preload/driver.h"

// Finds the stretch of such memory around `address`. The driver's allocations are never part of one, so their
// bounds are still checked.
bool pageable_find(SimRegion *region, Driver *driver, uint64_t address);
