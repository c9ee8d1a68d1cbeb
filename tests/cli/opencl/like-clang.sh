#!/bin/bash
# Code, descriptors and metadata are those of clang -O3, on each generation.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
fixture gemm.cl
for target in gfx803 gfx906 gfx90a:xnack- gfx1030; do
    expect_like_clang gemm.cl -mcpu=$target
done
