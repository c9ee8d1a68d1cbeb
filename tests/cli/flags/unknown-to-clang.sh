#!/bin/bash
# A wrong flag of a family that goes to clang or LLVM is reported once, with their suggestion.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_refuses -mcpu=gfx906,gfx1030 -fno-unrol-loops scale.cl
expect_count "$STDERR" 1 'error.*-fno-unrol-loops'
expect_stderr 'mean.*-fno-unroll-loops'
hsacc_refuses -mcpu=gfx906 -cl-fast-relaxed-mat scale.cl
expect_stderr 'mean.*-cl-fast-relaxed-math'
hsacc_refuses -mcpu=gfx906 -mllvm -no-such-llvm-option scale.cl
expect_stderr no-such-llvm-option
hsacc_refuses -mcpu=gfx906 -Xclang -no-such-cc1-option scale.cl
expect_stderr no-such-cc1-option
expect_files scale.cl
