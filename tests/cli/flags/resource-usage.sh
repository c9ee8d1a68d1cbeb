#!/bin/bash
# -Rpass-analysis=kernel-resource-usage reports each target's figures at the kernel's line.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture gemm.cl
hsacc_ok -mcpu=gfx906,gfx1030 -Rpass-analysis=kernel-resource-usage gemm.cl
expect_stderr '^gemm\.cl:3:.*remark: .*Function Name: gemm' 'LDS Size.*: 2048'
expect_no_temporary_name "$STDERR"
# The remarks of two targets make sense only as two whole blocks.
expect_count "$STDERR" 2 'Function Name: gemm'
expect_count "$STDERR" 2 'LDS Size'
expect_hsaco gemm.gfx906.hsaco gfx906 gemm
