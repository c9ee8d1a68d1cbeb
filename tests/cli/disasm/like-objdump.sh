#!/bin/bash
# Addresses, text and branch targets are llvm-objdump's, linked or not, in both wave sizes.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/common.bash"

use_objdump
fixture branches.cl
for target in gfx803 gfx90a gfx1030 gfx1100 gfx1200 gfx10-3-generic; do
    hsacc_ok targets --json
    [[ $(jq ".targets[] | select(.name == \"$target\") | .supported" "$STDOUT") == true ]] || continue
    hsacc_quiet -mcpu=$target branches.cl -o k.hsaco
    expect_like_objdump "$objdump" k.hsaco
    expect_match ours.txt 's_cbranch.* @'
    [[ $target == gfx1* ]] || continue
    hsacc_quiet -mcpu=$target -mwavefrontsize64 branches.cl -o k.hsaco
    expect_like_objdump "$objdump" k.hsaco --mattr=+wavefrontsize64
done
hsacc_quiet -mcpu=gfx906 -c branches.cl -o k.o
expect_like_objdump "$objdump" k.o
