#!/bin/bash
# Each language version can be chosen, and 1.2 is the default.
# labels: compile
source "$(dirname "$0")/../lib.sh"

echo 'kernel void mark(global uint *out) { *out = 0x5eed0000 + __OPENCL_C_VERSION__; }' >k.cl
for row in -O3:120 -cl-std=CL1.0:100 -cl-std=CL1.1:110 -cl-std=CL1.2:120 -cl-std=CL2.0:200 -cl-std=CL3.0:300 \
    -std=cl2.0:200; do
    hsacc_quiet -mcpu=gfx906 "${row%:*}" k.cl
    expect_constant k.hsaco "$(printf %x $((0x5eed0000 + ${row#*:})))"
done
