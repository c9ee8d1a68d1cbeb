#!/bin/bash
# Modules from clang and the Khronos translator run, optimised or not.
source "$(dirname "$0")/../lib.sh"
need clang-15 llvm-spirv-15

fixture portable.cl
sed -n '/^\[config\]/,/^!\*\//p' portable.cl | sed -e '$d' -e '1a program_source_file: k.spv' >k.program_test
for level in -O0 -O2; do
    clang-15 -target spir64 -cl-std=CL2.0 $level -Xclang -no-opaque-pointers -c -emit-llvm portable.cl -o k.bc
    llvm-spirv-15 k.bc -o k.spv
    hsacc_ok test -mcpu=gfx906 k.program_test
    expect_stdout '^10 passed, 0 failed, 0 skipped$'
done
