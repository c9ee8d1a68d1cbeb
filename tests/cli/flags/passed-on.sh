#!/bin/bash
# -cl-*, -f*, -m*, -mllvm and -Xclang flags change the output, and in the way they do with clang.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
fixture gemm.cl
echo 'kernel void fused(global float *v) { v[0] = v[1] * v[2] + v[3]; }' >>gemm.cl
hsacc_quiet -mcpu=gfx1030 gemm.cl
while read -ra flags; do
    expect_like_clang gemm.cl -mcpu=gfx1030 "${flags[@]}"
    expect_different ours.hsaco gemm.hsaco
done <<'EOF'
-cl-kernel-arg-info
-fno-unroll-loops
-mcumode
-mllvm -amdgpu-scalarize-global-loads=false
-Xclang -ffp-contract=off
EOF
