#!/bin/bash
# Math and wave flags give the code that clang gives with its choice of libraries.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
fixture math.cl
hsacc_quiet -mcpu=gfx1030 math.cl
for flag in -cl-denorms-are-zero -cl-finite-math-only -cl-unsafe-math-optimizations -cl-fast-relaxed-math \
    -cl-fp32-correctly-rounded-divide-sqrt -mwavefrontsize64; do
    expect_like_clang math.cl -mcpu=gfx1030 $flag
    expect_different ours.hsaco math.hsaco
done
# gfx803 flushes denormals without being asked.
expect_like_clang math.cl -mcpu=gfx803
