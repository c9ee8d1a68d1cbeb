#!/bin/bash
# -c -fgpu-rdc writes bitcode, which a later run links.
# labels: compile
source "$(dirname "$0")/../lib.sh"

printf '__device__ unsigned helper(unsigned);\nextern "C" __global__ void k(unsigned *v) { *v = helper(*v); }\n' >a.hip
echo '__device__ unsigned helper(unsigned x) { return x ^ 0x5eed1234; }' >b.hip
for name in a b; do
    hsacc_quiet -mcpu=gfx906 -c -fgpu-rdc $name.hip -o $name.o
    expect_bitcode $name.o
done
hsacc_quiet -mcpu=gfx906 -fgpu-rdc a.o b.o -o k.hsaco
expect_hsaco k.hsaco gfx906 k
expect_constant k.hsaco 5eed1234
