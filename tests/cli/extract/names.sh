#!/bin/bash
# Names come from the input's stem, the group when there are several, the target and the kind.
source "$(dirname "$0")/../containers.sh"

hip_clang 19 one --cuda-device-only -o gemm.hipfb
hip_clang 19 one -fgpu-rdc -o rdc.o
code_object gfx1030 part.bin -c
cat gemm.hipfb gemm.hipfb >'two of them'
hsacc_quiet extract gemm.hipfb rdc.o part.bin 'two of them' - -o new/folder < <(cat gemm.hipfb)
cd new/folder || exit
expect_files {gemm,stdin,'two of them'.{0,1}}.{gfx906,gfx90a_xnack+}.hsaco rdc.{gfx906,gfx90a_xnack+}.bc part.gfx1030.o
expect_hsaco gemm.gfx90a_xnack+.hsaco gfx90a:xnack+ one
expect_same stdin.gfx906.hsaco gemm.gfx906.hsaco
expect_same part.gfx1030.o ../../part.bin
expect_equal "$(find . -type d)" .
