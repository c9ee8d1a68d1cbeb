#!/bin/bash
# An input made for another target never gives an output labelled with this one.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx1030 -c scale.cl
hsacc_quiet -mcpu=gfx1030 -S scale.cl
hsacc_quiet -mcpu=gfx1030 -emit-llvm scale.cl
for suffix in o s bc; do
    hsacc_fails -mcpu=gfx906 scale.$suffix
    expect_stderr gfx1030 gfx906
    expect_absent scale.hsaco
done

hsacc_quiet -mcpu=gfx906:xnack+ -c scale.cl
hsacc_fails -mcpu=gfx906:xnack- scale.o
expect_stderr 'xnack'
expect_absent scale.hsaco
