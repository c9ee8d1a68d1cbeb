#!/bin/bash
# Each missing wait is found on gfx1100, and its corrected twin is quiet.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/checks.sh"

expect_waits_checked gfx1100 11
