#!/bin/bash
# A compiler crash is one job's error: the jobs after it still run.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl gemm.cl
echo '#pragma clang __debug crash' >trap.cl
echo '#pragma clang __debug llvm_fatal_error' >fatal.cl
hsacc_fails -mcpu=gfx906 --each -j1 scale.cl trap.cl fatal.cl gemm.cl
expect_stderr 'error.*(crash.*trap\.cl|trap\.cl.*crash)' 'fatal\.cl'
expect_no_temporary_name "$STDERR"
expect_files {scale,gemm,trap,fatal}.cl {scale,gemm}.hsaco
expect_hsaco gemm.hsaco gfx906 gemm
