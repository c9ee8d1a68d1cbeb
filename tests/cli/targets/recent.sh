#!/bin/bash
# Both languages compile for the processors that came with LLVM 19.
# labels: compile
source "$(dirname "$0")/../lib.sh"

(($(llvm_major) >= 19)) || skip "gfx942 and gfx1201 need LLVM 19"
fixture gemm.cl saxpy.hip
hsacc_ok -mcpu=gfx942,gfx1100,gfx1201 --each gemm.cl saxpy.hip
for target in gfx942 gfx1100 gfx1201; do
    expect_hsaco gemm.$target.hsaco $target gemm
    expect_hsaco saxpy.$target.hsaco $target saxpy
done
