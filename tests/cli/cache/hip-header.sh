#!/bin/bash
# labels: compile
# Neither a result nor the precompiled header hides a new header in a search folder.
source "$(dirname "$0")/../cache.sh"

mkdir mine
hip_kernel_after '#include <hip/hip_runtime.h>' '#ifndef VALUE' '#define VALUE 0x11111111' '#endif' >k.hip
expect_miss '' 11111111 k.hip -Imine
touch mine/unrelated.h
expect_hit 11111111 k.hip -Imine
mkdir mine/hip
printf '%s\n' '#include_next <hip/hip_runtime.h>' '#define VALUE 0x22222222' >mine/hip/hip_runtime.h
expect_miss "'mine/hip' has appeared" 22222222 k.hip -Imine
