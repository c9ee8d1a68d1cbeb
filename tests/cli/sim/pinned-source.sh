#!/bin/bash
# Host memory works where the source of a large copy lay before.
# labels: runtime
source "$(dirname "$0")/../lib.sh"

with_runtime hsacc_ok sim -mcpu=gfx90a -- "$BUILD_DIR/tests/cli/sim/hip-sharing" "$HIP_LIBRARY" reuse
expect_equal "$(cat "$STDOUT")" 'reused 9 9 9 9'
