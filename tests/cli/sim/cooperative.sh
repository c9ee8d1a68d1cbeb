#!/bin/bash
# HIP's cooperative launches run with as many blocks as it says fit, and grid.sync() orders their accesses.
source "$(dirname "$0")/../lib.sh"

for target in gfx90a gfx1030; do
    expect_scenes $target cooperative
done
hsacc_ok sim -mcpu=gfx906 --check=all --schedule=random -- "$BUILD_DIR/tests/cli/sim/scenes" cooperative
expect_stdout 'cooperative ok'
