#!/bin/bash
# The example manifest builds within its budgets, and each variant passes its tests.
source "$(dirname "$0")/../lib.sh"

hsacc_ok build "$CLI_DIR/../../kernels" -o out --test
expect_equal "$(tail -n 1 "$STDOUT")" '36 passed, 0 failed, 0 skipped'
