#!/bin/bash
# Both languages compile for gfx950 on comgr 3.
# labels: compile
source "$(dirname "$0")/../lib.sh"

[[ $(toolchain_field comgr_version) != 2.* ]] || skip "gfx950 needs comgr 3"
fixture gemm.cl math.cl saxpy.hip
hsacc_ok -mcpu=gfx950 --each gemm.cl math.cl saxpy.hip
for name in gemm math saxpy; do
    expect_hsaco $name.hsaco gfx950 $name
    expect_equal "$(number_at $name.hsaco 48 1)" $((0x4f)) # EF_AMDGPU_MACH_AMDGCN_GFX950
done
