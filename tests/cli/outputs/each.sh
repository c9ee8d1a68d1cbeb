#!/bin/bash
# --each gives every input its own output, the same as a run of its own, whatever -j says.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl gemm.cl math.cl
hsacc_ok -mcpu=gfx906 --no-cache --each scale.cl gemm.cl math.cl -o serial/ -j1
hsacc_ok -mcpu=gfx906 --no-cache --each math.cl gemm.cl scale.cl -o parallel/ -j 8
expect_files {scale,gemm,math}.cl {serial,parallel}/{scale,gemm,math}.hsaco
for name in scale gemm math; do
    hsacc_ok -mcpu=gfx906 --no-cache $name.cl
    expect_hsaco $name.hsaco gfx906 $name
    expect_same serial/$name.hsaco $name.hsaco
    expect_same parallel/$name.hsaco $name.hsaco
done
