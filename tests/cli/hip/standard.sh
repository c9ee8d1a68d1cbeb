#!/bin/bash
# -std= chooses the C++ version.
# labels: compile
source "$(dirname "$0")/../lib.sh"

echo '__global__ void k(unsigned *out) { *out = 0x5e000000 + __cplusplus; }' >k.hip
hsacc_quiet -mcpu=gfx906 -std=c++20 k.hip
expect_constant k.hsaco "$(printf %x $((0x5e000000 + 202002)))"
