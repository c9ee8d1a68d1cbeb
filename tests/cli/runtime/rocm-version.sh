#!/bin/bash
# The version is the toolchain's default, lowered to the newest that the release loads.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 scale.cl -o default.hsaco
hsacc_quiet -mcpu=gfx906 --runtime=rocm-7.0 scale.cl -o new.hsaco
expect_same default.hsaco new.hsaco
hsacc_quiet -mcpu=gfx906 --runtime=rocm-5.1 scale.cl
expect_hsaco scale.hsaco gfx906 scale
expect_equal "$(code_object_version scale.hsaco)" 4
hsacc_quiet -mcpu=gfx906 --runtime=rocm-6.2 --offload-compress scale.cl

if (($(llvm_major) < 18)); then
    hsacc_quiet -mcpu=gfx906 --runtime=rocm-4.0 scale.cl
    expect_equal "$(code_object_version scale.hsaco)" 3
else
    hsacc_fails -mcpu=gfx906 --runtime=rocm-4.0 scale.cl
    expect_stderr 'cannot write code object v3' 'rocm-4.0 needs that version'
fi
