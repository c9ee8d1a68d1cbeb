#!/bin/bash
# The batched GEMM host program takes a GPU when there is one.
# labels: runtime
source "$(dirname "$0")/../lib.sh"

run with_runtime "$HSACC" sim -mcpu=gfx90a -- "$BUILD_DIR/tests/cli/library/run-gemm-batched" "$CLI_DIR/../../kernels"
expect_status 0
expect_stdout '^on .*GPU 0.*gfx90a' '^evenly strided: A in place.*; 0 wrong$' '^shuffled: A gathered.*; 0 wrong$'
