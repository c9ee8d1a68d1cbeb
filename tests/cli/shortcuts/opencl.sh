#!/bin/bash
# Cut libraries and warm workers change no byte of an OpenCL output.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture gemm.cl math.cl caller.cl helper.cl
expect_same_without_shortcuts -mcpu=gfx906 gemm.cl
expect_same_without_shortcuts -mcpu=gfx1030 -cl-std=CL2.0 -cl-fast-relaxed-math math.cl
expect_same_without_shortcuts -mcpu=gfx803 -O0 -g math.cl
expect_same_without_shortcuts -mcpu=gfx90a caller.cl helper.cl
