#!/bin/bash
# Each divergent barrier is found on gfx906, and its corrected twin is quiet.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/checks.sh"

expect_barriers_checked gfx906
