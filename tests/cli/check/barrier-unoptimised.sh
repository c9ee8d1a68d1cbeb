#!/bin/bash
# At -O0 all barriers are one instruction in a library, and the findings still name the author's lines.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/checks.sh"

expect_barriers_checked gfx906 -O0
