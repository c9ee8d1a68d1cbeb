#!/bin/bash
# The public API's images and samplers, on the simulator. The checks are in images.c.
source "$(dirname "$0")/../lib.sh"

fixture shift.cl
hsacc_quiet -mcpu=gfx906 shift.cl
run "$BUILD_DIR/tests/cli/library/library-images" gfx906
expect_status 0
