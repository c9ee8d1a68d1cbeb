#!/bin/bash
# -save-temps does not replace an input that has the name of a stage.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture caller.cl helper.cl
hsacc_quiet -mcpu=gfx906 -save-temps --allow-undefined caller.cl
stages=(caller*.bc)
hsacc_quiet -mcpu=gfx906 -emit-llvm helper.cl -o "${stages[0]}"
cp "${stages[0]}" before
run "$HSACC" -mcpu=gfx906 -save-temps caller.cl "${stages[0]}" -o caller.hsaco
expect_status 0 1 2
expect_same "${stages[0]}" before
