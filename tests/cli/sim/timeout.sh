#!/bin/bash
# --timeout stops a kernel that never ends.
source "$(dirname "$0")/../lib.sh"

need "$BUILD_DIR/tests/cli/sim/scenes"
hsacc_fails sim -mcpu=gfx906 --timeout=1 -- "$BUILD_DIR/tests/cli/sim/scenes" endless
expect_stderr "kernel 'spin.*did not finish within the timeout"
