#!/bin/bash
# The descriptor's wave size decides the registers: they are those in the compiler's own assembly.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/common.bash"

fixture branches.cl
lane_masks() { grep -oE '\bv_(cmp|cndmask|add_co|sub_co|subrev_co|div_scale|mad_[ui]64)[^;]*' | sed 's/ *$//' | sort -u; }
for flag in -mwavefrontsize64 -mno-wavefrontsize64; do
    hsacc_quiet -mcpu=gfx1030 $flag -S branches.cl -o k.s
    hsacc_quiet -mcpu=gfx1030 $flag -c branches.cl -o k.o
    hsacc_ok disasm k.o
    expect_equal "$(lane_masks <"$STDOUT")" "$(lane_masks <k.s)"
done
expect_stdout '^branches: ; kernel, wave32' 'v_cmp.* vcc_lo,'
