#!/bin/bash
# Linked sources, IR, assembly and standard input are reproducible too.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture caller.cl helper.cl scale.cl
hsacc_quiet -mcpu=gfx906 -S scale.cl
hsacc_quiet -mcpu=gfx906 -S -emit-llvm helper.cl
expect_reproducible -mcpu=gfx906 -g caller.cl helper.cl
expect_reproducible -mcpu=gfx906 -g caller.cl helper.ll scale.s

for name in one two; do hsacc_quiet -mcpu=gfx906 --no-cache -g -x cl - -o $name.hsaco <scale.cl; done
expect_same one.hsaco two.hsaco
expect_no_temporary_name one.hsaco
