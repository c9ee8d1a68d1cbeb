#!/bin/bash
# hipMemMap puts pieces of memory where the program wants them.
# labels: runtime
source "$(dirname "$0")/../lib.sh"

[[ -n ${TEST_RUNTIME_FOLDER-} ]] || skip "Debian 12's ROCr cannot map memory at a chosen address"
with_runtime hsacc_ok sim -mcpu=gfx906 -- "$BUILD_DIR/tests/cli/sim/hip-sharing" "$HIP_LIBRARY" mapping
expect_equal "$(cat "$STDOUT")" $'across 1 1 2 2\nexchanged 2 2 1 1'
