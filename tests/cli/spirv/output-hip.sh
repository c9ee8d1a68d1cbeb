#!/bin/bash
# HIP and clang's bundlers pass over the portable entry, and find the others.
# labels: runtime
source "$(dirname "$0")/../lib.sh"

need clang-offload-bundler-{15,22}
fixture identify.cl
hsacc_quiet -mcpu=spirv64,gfx906,gfx90a identify.cl -o all.hipfb
load_module gfx90a,gfx906 all.hipfb
expect_status 0
expect_equal "$(cat "$STDOUT")" $'GPU 0: gfx90a 42\nGPU 1: gfx906 42'
for version in 15 22; do
    unbundle clang-offload-bundler-$version all.hipfb gfx906 $version.hsaco
    expect_hsaco $version.hsaco gfx906 identify
done
