#!/bin/bash
# A linked output depends on every input and on their headers.
source "$(dirname "$0")/../lib.sh"

fixture per_target.cl caller.cl helper.cl scale.cl
touch common.h vega.h forced.h
hsacc_quiet -mcpu=gfx906 -emit-llvm helper.cl
hsacc_quiet -mcpu=gfx906 -c scale.cl
hsacc_quiet -mcpu=gfx906 -MMD -include forced.h caller.cl per_target.cl helper.bc scale.o -o k.hsaco
for file in caller.cl per_target.cl vega.h forced.h helper.bc scale.o; do
    expect_rebuild k.d k.hsaco $file
done
