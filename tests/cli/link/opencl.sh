#!/bin/bash
# A kernel calls a function of another file, in either order, optimized or not.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture caller.cl helper.cl
for arguments in 'caller.cl helper.cl' 'helper.cl caller.cl' '-O0 caller.cl helper.cl'; do
    read -ra words <<<"$arguments"
    hsacc_quiet -mcpu=gfx906 "${words[@]}" -o k.hsaco
    expect_hsaco k.hsaco gfx906 caller
    expect_constant k.hsaco 5eed1234
done
expect_files caller.cl helper.cl k.hsaco
