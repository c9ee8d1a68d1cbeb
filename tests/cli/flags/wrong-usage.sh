#!/bin/bash
# A command line that makes no sense exits with 2 and writes nothing.
source "$(dirname "$0")/../lib.sh"

fixture scale.cl gemm.cl
hsacc_misuse -mcpu=gfx906
expect_stderr input
for flag in -o -D -I -x -include -mllvm -Xclang -MF; do
    hsacc_misuse -mcpu=gfx906 scale.cl $flag
    expect_stderr "$flag"
done
for jobs in -jmany -j-1; do
    hsacc_misuse -mcpu=gfx906 scale.cl $jobs
done
hsacc_misuse -mcpu=gfx906 --each scale.cl gemm.cl -o -
hsacc_misuse toolchain frobnicate
run "$HSACC"
expect_status 2
expect_files scale.cl gemm.cl
