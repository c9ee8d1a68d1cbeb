#!/bin/bash
# HIP's textures and surfaces work, in tiled arrays and in plain memory.
source "$(dirname "$0")/../lib.sh"

# On gfx8, Debian's ROCr fails an assertion of its own when HIP makes a linear texture.
expect_scenes gfx803 array-textures pitched-texture surfaces
for target in gfx906 gfx90a gfx1030; do
    expect_scenes $target array-textures pitched-texture linear-texture surfaces
done
