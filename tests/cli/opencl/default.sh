#!/bin/bash
# One flag is enough: the output is named after the source, and nothing else is written or printed.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture gemm.cl
hsacc_quiet -mcpu=gfx906 gemm.cl
expect_files gemm.cl gemm.hsaco
expect_hsaco gemm.hsaco gfx906 gemm
