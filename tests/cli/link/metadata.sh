#!/bin/bash
# The metadata describes the kernels of every linked source.
source "$(dirname "$0")/../lib.sh"

need llvm-readelf-22
fixture scale.cl gemm.cl
hsacc_quiet -mcpu=gfx906 scale.cl gemm.cl -o k.hsaco
run llvm-readelf-22 --notes k.hsaco
expect_stdout '\.symbol: +scale\.kd' '\.symbol: +gemm\.kd' '\.group_segment_fixed_size: +2048'
# Older runtimes read the first note alone.
expect_count "$STDOUT" 1 NT_AMDGPU_METADATA
