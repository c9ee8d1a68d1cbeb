#!/bin/bash
# -target takes the spellings of AMD's HSA triple and no other.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
for flags in '-target amdgcn-amd-amdhsa' '-target amdgcn--amdhsa' '--target=amdgcn-amd-amdhsa' \
    '-target amdgpu-amd-amdhsa' '--target=amdgpu9.06-amd-amdhsa'; do
    read -ra words <<<"$flags"
    hsacc_ok "${words[@]}" -mcpu=gfx906 scale.cl
    expect_hsaco scale.hsaco gfx906 scale
done
hsacc_misuse -target nvptx64-nvidia-cuda -mcpu=gfx906 scale.cl
expect_stderr nvptx64
hsacc_misuse -target amdgpu9.06-amd-amdpal -mcpu=gfx906 scale.cl
expect_stderr amdpal
