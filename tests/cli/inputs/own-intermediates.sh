#!/bin/bash
# Text IR, bitcode and an object written by hsacc each lead to the same code as the source.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 scale.cl
hsacc_quiet -mcpu=gfx906 -S -emit-llvm scale.cl
hsacc_quiet -mcpu=gfx906 -emit-llvm scale.cl
hsacc_quiet -mcpu=gfx906 -c scale.cl
for suffix in ll bc o; do
    hsacc_quiet -mcpu=gfx906 scale.$suffix -o $suffix.hsaco
    expect_hsaco $suffix.hsaco gfx906 scale
    expect_same_kernel $suffix.hsaco scale.hsaco scale
done
