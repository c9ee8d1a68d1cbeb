#!/bin/bash
# Each missing wait is found on gfx906, and its corrected twin is quiet.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/checks.sh"

expect_waits_checked gfx906 9
