#!/bin/bash
# Each -O level gives what clang gives, and the last one counts.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
fixture gemm.cl
for level in -O0 -O1 -O2 -Os; do
    expect_like_clang gemm.cl -mcpu=gfx906 -O3 $level
done
