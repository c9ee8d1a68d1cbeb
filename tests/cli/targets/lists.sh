#!/bin/bash
# Lists and repeated flags add up, and a target named twice is built once.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx803,gfx906 -mcpu=gfx906 --offload-arch=gfx90a,gfx1010 --amdgpu-target=gfx1030 scale.cl
expect_files scale.cl scale.{gfx803,gfx906,gfx90a,gfx1010,gfx1030}.hsaco
for target in gfx803 gfx906 gfx90a gfx1010 gfx1030; do
    expect_hsaco scale.$target.hsaco $target scale
done

rm ./*.hsaco
hsacc_quiet -mcpu=gfx906,gfx906 scale.cl
expect_files scale.cl scale.hsaco
