#!/bin/bash
# Each code object version that the toolchain has can be chosen, and the others are refused.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl saxpy.hip
if (($(llvm_major) < 19)); then known=(2 3 4 5) unknown=(1 6); else known=(4 5 6) unknown=(3 9); fi
for version in "${known[@]}"; do
    hsacc_ok -mcpu=gfx803 "-mcode-object-version=$version" scale.cl
    expect_equal "$(code_object_version scale.hsaco)" "$version"
done
for version in 4 5; do
    hsacc_quiet -mcpu=gfx906 -mcode-object-version=$version saxpy.hip
    expect_equal "$(code_object_version saxpy.hsaco)" $version
done
for version in "${unknown[@]}" five; do
    hsacc_refuses -mcpu=gfx803 "-mcode-object-version=$version" scale.cl -o k.hsaco
    expect_stderr "(version.*|v)$version"
    expect_absent k.hsaco
done
