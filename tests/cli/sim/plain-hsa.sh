#!/bin/bash
# A program that calls ROCr alone sees one GPU for each target, in order.
# labels: runtime
source "$(dirname "$0")/../lib.sh"

need "$BUILD_DIR/tests/cli/sim/plain-hsa"
with_runtime hsacc_ok sim -mcpu=gfx906,gfx803,gfx906 -- "$BUILD_DIR/tests/cli/sim/plain-hsa"
expect_equal "$(cat "$STDOUT")" $'gfx906 c0ffee\ngfx803 c0ffee\ngfx906 c0ffee'
