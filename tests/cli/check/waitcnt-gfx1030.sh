#!/bin/bash
# Each missing wait is found on gfx1030, and its corrected twin is quiet.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/checks.sh"

expect_waits_checked gfx1030 10
