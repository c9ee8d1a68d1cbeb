#!/bin/bash
# What -S writes assembles to the same code.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture gemm.cl
hsacc_ok -mcpu=gfx906 gemm.cl -o direct.hsaco
hsacc_ok -mcpu=gfx906 -S gemm.cl
hsacc_ok -mcpu=gfx906 gemm.s
expect_hsaco gemm.hsaco gfx906 gemm
expect_same_kernel gemm.hsaco direct.hsaco gemm
