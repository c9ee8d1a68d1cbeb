#!/bin/bash
# Each missing wait is found on gfx906, and its corrected twin is quiet.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/checks.sh"

expect_waits_checked gfx906:sramecc- 9

# With ECC, a load into one half writes the other too.
build_twins waits.cl gfx906:sramecc+ -DGENERATION=9
launch_checked waitcnt fixed.hsaco halves 64
expect_status 1
expect_stderr 'v10 is read before the wait'
