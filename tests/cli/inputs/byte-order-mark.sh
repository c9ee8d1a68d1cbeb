#!/bin/bash
# A source from a Windows editor compiles, and keeps its line numbers.
# labels: compile
source "$(dirname "$0")/../lib.sh"

printf '\xef\xbb\xbfkernel void k(global uint *out) {\r\n*out = 0x5eed0000 + __LINE__; }' >k.cl
hsacc_quiet -mcpu=gfx906 k.cl
expect_constant k.hsaco 5eed0002
