#!/bin/bash
# clang's and hipcc's ways of asking for device code alone give the same code.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture saxpy.hip
cp saxpy.hip saxpy.cpp
hsacc_quiet -mcpu=gfx906 saxpy.hip
hsacc_ok -x hip --offload-arch=gfx906 --cuda-device-only --no-gpu-bundle-output saxpy.cpp -o bare.co
expect_hsaco bare.co gfx906 saxpy
expect_same_code bare.co saxpy.hsaco

hsacc_ok --genco --amdgpu-target=gfx906 saxpy.cpp -o old.co
expect_bundle old.co gfx906
hsacc_ok --genco --no-gpu-bundle-output --offload-arch=gfx906 saxpy.hip -o unbundled.co
expect_hsaco unbundled.co gfx906 saxpy

printf '#if !defined(DEVICE) || defined(HOST) || !defined(_REENTRANT)\n#error wrong side\n#endif\n' >>saxpy.cpp
hsacc_ok --genco --offload-arch=gfx906 -Xarch_device -DDEVICE -Xarch_host -DHOST -pthread -L/opt/lib -lm saxpy.cpp
expect_stderr "not needed.*'-l m'"
