#!/bin/bash
# Children, forked or started afresh, have the GPUs too. A fault in one fails the whole run.
source "$(dirname "$0")/../lib.sh"

expect_scenes gfx906 children
expect_stdout '^variables ok$'

hsacc_fails sim -mcpu=gfx906 -- sh -c '"$0" overrun; exit 0' "$BUILD_DIR/tests/cli/sim/scenes"
expect_stderr 'out-of-bounds'
