#!/bin/bash
# Each stage has its suffix, with the target before it when there are several.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906,gfx1030 -c scale.cl
hsacc_quiet -mcpu=gfx906,gfx1030 -S scale.cl
hsacc_quiet -mcpu=gfx906,gfx1030 -c -emit-llvm scale.cl
hsacc_quiet -mcpu=gfx906,gfx1030 -S -emit-llvm scale.cl
hsacc_quiet -mcpu=gfx906,gfx1030 -E scale.cl -o scale.i
expect_files scale.cl scale.{gfx906,gfx1030}.{o,s,bc,ll,i}
for target in gfx906 gfx1030; do
    expect_elf scale.$target.o REL $target
    expect_match scale.$target.s "\.amdgcn_target \"amdgcn-amd-amdhsa--$target\"" s_endpgm
    expect_bitcode scale.$target.bc
    expect_match scale.$target.ll 'define.* amdgpu_kernel .*@scale' "\"target-cpu\"=\"$target\""
    expect_match scale.$target.i 'void scale'
done
