#!/bin/bash
# The simulator runs gfx950's own instructions, and the 8-bit floats of each target that has them.
# labels: compile
source "$(dirname "$0")/../lib.sh"

[[ $(toolchain_field comgr_version) != 2.* ]] || skip "gfx950 needs comgr 3"
hsacc_ok test -mcpu=gfx950,gfx942,gfx1201 "$CLI_DIR/../sim/gfx950"
expect_stdout '^14 passed, 0 failed'
