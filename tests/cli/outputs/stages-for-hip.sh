#!/bin/bash
# HIP stops at each stage too.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture saxpy.hip
hsacc_quiet -mcpu=gfx906 -c saxpy.hip
hsacc_quiet -mcpu=gfx906 -S saxpy.hip
hsacc_quiet -mcpu=gfx906 -emit-llvm saxpy.hip
hsacc_quiet -mcpu=gfx906 -S -emit-llvm saxpy.hip
expect_files saxpy.{hip,o,s,bc,ll}
expect_elf saxpy.o REL gfx906
expect_match saxpy.s '\.amdhsa_kernel saxpy'
expect_bitcode saxpy.bc
expect_match saxpy.ll 'define.* amdgpu_kernel .*@saxpy'
