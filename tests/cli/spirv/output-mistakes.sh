#!/bin/bash
# What spirv64 cannot be made from, or into, is said plainly.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture gemm.cl headerless.hip broken.cl
echo s_endpgm >end.s
for input in headerless.hip end.s; do
    hsacc_misuse -mcpu=spirv64 $input
    expect_stderr "only OpenCL C compiles to spirv64, not '$input'"
done
hsacc_misuse -mcpu=spirv64 -S gemm.cl
expect_stderr 'no assembly'
hsacc_misuse -mcpu=spirv64:xnack+ gemm.cl
expect_stderr 'does not have the xnack feature'
hsacc_misuse -mcpu=amdgcnspirv gemm.cl
expect_stderr "'spirv64'"
hsacc_misuse -mcpu=spirv64 --runtime=rocm-5.2 gemm.cl
expect_stderr 'cannot load spirv64'
hsacc_fails -mcpu=spirv64 broken.cl
expect_stderr '^broken.cl:[0-9]+'
expect_files gemm.cl headerless.hip broken.cl end.s
