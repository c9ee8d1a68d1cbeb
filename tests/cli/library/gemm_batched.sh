#!/bin/bash
# The batched GEMM host program agrees with the host, and gathers only what is not evenly strided.
# labels: compile threads
source "$(dirname "$0")/../lib.sh"

run "$BUILD_DIR/tests/cli/library/run-gemm-batched" "$CLI_DIR/../../kernels"
expect_status 0
expect_stdout '^on .*gfx' \
    '^evenly strided: A in place, B in place, C in place; 0 wrong$' \
    '^shuffled: A gathered, B gathered, C gathered; 0 wrong$' \
    '^one B for all: A gathered, B in place, C in place; 0 wrong$'
expect_no_match "$STDERR" .
