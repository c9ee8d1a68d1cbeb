#!/bin/bash
# LLVM's own tools take the bitcode, the assembly and the code object.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
need llvm-dis-22 llvm-mc-15 llvm-objdump-22
fixture gemm.cl
for stage in -O3 -S -c -emit-llvm; do hsacc_quiet -mcpu=gfx906 $stage gemm.cl; done
run llvm-dis-22 gemm.bc -o -
expect_stdout 'amdgpu_kernel void @gemm'
llvm-mc-15 -triple amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj gemm.s -o assembled.o
expect_same_code gemm.o assembled.o
run llvm-objdump-22 -d gemm.hsaco
expect_stdout '<gemm>:' s_barrier ds_read s_endpgm
expect_no_match "$STDOUT" s_swappc
