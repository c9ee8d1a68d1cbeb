#!/bin/bash
# A project's own hip/hip_runtime.h stays in that project.
# labels: compile
source "$(dirname "$0")/../cache.sh"

mkdir -p own/hip other
printf '#include_next <hip/hip_runtime.h>\n#define VALUE 0x11111111\n' >own/hip/hip_runtime.h
hip_kernel_after '#ifndef VALUE' '#define VALUE 0x22222222' '#endif' | tee own/k.hip >other/k.hip
expect_same_without_shortcuts -mcpu=gfx906 own/k.hip
expect_constant fast.hsaco 11111111
hsacc_quiet -mcpu=gfx906 other/k.hip
expect_constant k.hsaco 22222222
