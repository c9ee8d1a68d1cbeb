#!/bin/bash
# A library of the user's, given with -mlink-builtin-bitcode, is linked and not dropped as unneeded.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture caller.cl helper.cl
hsacc_quiet -mcpu=gfx906 -emit-llvm helper.cl
hsacc_quiet -mcpu=gfx906 -Xclang -mlink-builtin-bitcode -Xclang helper.bc caller.cl
expect_hsaco caller.hsaco gfx906 caller
expect_constant caller.hsaco 5eed1234
