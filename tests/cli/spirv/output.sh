#!/bin/bash
# -mcpu=spirv64 writes a portable module, alone, beside code objects or in their bundle.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture gemm.cl add_one.cl
hsacc_quiet -mcpu=spirv64 add_one.cl
expect_equal "$(number_at add_one.spv 0 4)" $((0x07230203))
hsacc_ok test -mcpu=gfx906 add_one.cl --via=spirv
hsacc_quiet -mcpu=gfx906,spirv64 -mwavefrontsize64 gemm.cl -o apart.hsaco
hsacc_quiet -mcpu=gfx906,spirv64 gemm.cl -o both.hipfb
expect_files {gemm,add_one}.cl add_one.spv apart.gfx906.hsaco apart.spirv64.spv both.hipfb
expect_bundle both.hipfb gfx906 hip-spirv64----generic
expect_no_match both.hipfb amdgcnspirv
tail -c "$(wc -c <apart.spirv64.spv)" both.hipfb >entry.spv
expect_same entry.spv apart.spirv64.spv

# A module is its own portable entry.
hsacc_quiet -mcpu=gfx906,spirv64 entry.spv -o again.hipfb
tail -c "$(wc -c <entry.spv)" again.hipfb | cmp - entry.spv

expect_reproducible -mcpu=spirv64 gemm.cl
hsacc_ok -v -mcpu=spirv64 add_one.cl
expect_stderr 'cache hit'
hsacc_ok '-###' -mcpu=spirv64 gemm.cl
expect_stderr 'llvm-spirv'
expect_absent gemm.spv
