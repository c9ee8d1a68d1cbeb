#include "common.h"
#ifdef __gfx906__
#include "vega.h"
#else
#include "navi.h"
#endif

kernel void per_target(void) {}
