#!/bin/bash
# Under sim, a place is reported once for all launches, and the program runs on.
source "$(dirname "$0")/../lib.sh"

scenes=$BUILD_DIR/tests/cli/sim/scenes
need "$scenes"
hsacc_ok sim -mcpu=gfx906 -- "$scenes" diverge
hsacc_fails sim -mcpu=gfx906 --check=barrier,waitcnt --schedule=random -- "$scenes" diverge
expect_stdout 'diverge ok'
expect_count "$STDERR" 1 'error: '
expect_stderr "barrier: kernel 'meet_in_part"
