#!/bin/bash
# A device's own processor wins, then its generic family, then SPIR-V, whatever the order of the entries.
source "$(dirname "$0")/../lib.sh"

need clang-22 ld.lld-22
echo '__attribute__((global)) void k(int *a) { *a = 1; }' >k.hip
clang-22 -x hip --offload-arch=amdgcnspirv -use-spirv-backend --offload-arch=gfx9-generic --offload-arch=gfx906 \
    --cuda-device-only -nogpulib -nogpuinc -mcode-object-version=6 k.hip -o k.hipfb

expect_choice() {
    hsacc_ok inspect --json --for="$1" k.hipfb
    expect_json "[.objects[] | select(.for.chosen) | [.target, .for.fit]] == [[\"$2\", \"$3\"]]"
}
expect_choice gfx906:sramecc+:xnack- gfx906 exact
expect_choice gfx900:xnack- gfx9-generic generic
expect_choice gfx1100 amdgcnspirv needs_compile
hsacc_ok inspect --for=gfx906 k.hipfb
expect_stdout 'it fits, but gfx906 is a closer match'
