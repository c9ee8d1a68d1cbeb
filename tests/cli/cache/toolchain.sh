#!/bin/bash
# A change to the toolchain's library misses, and one to its headers renews the precompiled header.
source "$(dirname "$0")/../cache.sh"

use_llvm_15
has_hip_headers || skip "the system has no HIP headers"
copy_system_toolchain rocm
mkdir -p rocm/include rocm/lib/clang
cp -r /usr/include/hip rocm/include/
ln -s /usr/lib/llvm-15/lib/clang/15.0.6 rocm/lib/clang/15.0.6
export HSACC_TOOLCHAIN=$PWD/rocm

header=rocm/include/hip/hip_runtime.h
define_value 11111111 >>$header
hip_kernel_after '#include <hip/hip_runtime.h>' >k.hip
expect_miss '' 11111111 k.hip
sed s/0x11111111/0x22222222/ $header >edited.h
edit_in_secret $header <edited.h
expect_miss 'the toolchain has changed' 22222222 k.hip
hsacc_ok -v --no-cache -mcpu=gfx906 k.hip
expect_stderr -include-pch
expect_constant k.hsaco 22222222

kernel_after '#define VALUE 0x33333333' >k.cl
expect_miss '' 33333333 k.cl
echo patched >>"$(toolchain_field library)"
expect_miss 'the toolchain has changed' 33333333 k.cl
