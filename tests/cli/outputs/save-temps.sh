#!/bin/bash
# -save-temps keeps the stages of each target, and leaves the code as it is.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture gemm.cl
hsacc_ok -mcpu=gfx906 gemm.cl -o "$SANDBOX/plain.hsaco"
hsacc_ok -mcpu=gfx906,gfx1030 -save-temps gemm.cl
expect_same_code gemm.gfx906.hsaco "$SANDBOX/plain.hsaco"
for target in gfx906 gfx1030; do
    expect_match gemm*$target*.s "amdhsa--$target"
    expect_bitcode gemm*$target*.bc
    expect_elf gemm*$target*.o REL $target
done
expect_no_temporary_name ./*
