#!/bin/bash
# The clang command that people copy works, although its ROCm 4.2 paths do not exist.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture gemm.cl
hsacc_ok -target amdgcn--amdhsa -mcpu=gfx906 -x cl -cl-std=CL2.0 -I/opt/rocm-4.2.0/opencl/include \
    -include opencl-c.h -Xclang -mlink-builtin-bitcode -Xclang /opt/rocm-4.2.0/amdgcn/bitcode/opencl.bc \
    gemm.cl -o gemm.hsaco
expect_stderr 'note:' 'mlink-builtin-bitcode'
expect_no_match "$STDERR" 'error|hsacc: warning'
expect_hsaco gemm.hsaco gfx906 gemm

hsacc_ok -mcpu=gfx906 -cl-std=CL2.0 gemm.cl -o short.hsaco
expect_same_code gemm.hsaco short.hsaco
