#!/bin/bash
# A module that counts on v5's implicit arguments is refused for v4, where it would read other values.
source "$(dirname "$0")/../lib.sh"

need clang-22
cat >blocks.hip <<'END'
extern "C" __attribute__((global)) void blocks(int *out) { *out = *(int *)__builtin_amdgcn_implicitarg_ptr(); }
END
clang-22 -x hip --offload-arch=amdgcnspirv -use-spirv-backend --cuda-device-only -nogpulib -nogpuinc blocks.hip -o blocks.hipfb
hsacc_fails -mcpu=gfx906 -mcode-object-version=4 blocks.hipfb
expect_stderr 'implicit arguments' 'give -mcode-object-version=5'
hsacc_quiet -mcpu=gfx906 -mcode-object-version=5 blocks.hipfb
expect_hsaco blocks.hsaco gfx906 blocks
