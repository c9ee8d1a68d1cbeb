#!/bin/bash
# Two processes share device memory through a handle, by either of ROCr's ways.
# labels: runtime
source "$(dirname "$0")/../lib.sh"

for legacy in 1 0; do
    HSA_ENABLE_IPC_MODE_LEGACY=$legacy with_runtime hsacc_ok sim -mcpu=gfx906 --check=uninit -- \
        "$BUILD_DIR/tests/cli/sim/hip-sharing" "$HIP_LIBRARY" handle
    expect_equal "$(cat "$STDOUT")" $'child 7 7 7 7\nparent 7 7 8 8'
done
