#!/bin/bash
# Each target is compiled with its own macros, and no header prepared for another one.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.hip <<'EOF'
#include <hip/hip_runtime.h>
#if defined(__gfx906__) && __HIP_DEVICE_COMPILE__
#define MARK 0x5eed0900
#elif defined(__gfx1030__)
#define MARK 0x5eed1000
#endif
__global__ void k(unsigned *out) { *out = MARK + warpSize; }
EOF
hsacc_quiet -mcpu=gfx906,gfx1030 k.hip
expect_constant k.gfx906.hsaco 5eed0940
expect_constant k.gfx1030.hsaco 5eed1020
