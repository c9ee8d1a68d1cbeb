#!/bin/bash
# IR with one of LLVM 23's triples compiles for the processors that the triple covers, and for no other.
# labels: compile
source "$(dirname "$0")/../lib.sh"

write_ir() {
    printf '%s\n' "target triple = \"$1-amd-amdhsa\"" 'define amdgpu_kernel void @k() { ret void }' >k.ll
}

for architecture in amdgpu amdgpu9 amdgpu9.06; do
    write_ir $architecture
    hsacc_quiet -mcpu=gfx906 k.ll
    expect_hsaco k.hsaco gfx906 k
done
for architecture in amdgpu9.42 amdgpu10.3 amdgpu8; do
    write_ir $architecture
    hsacc_fails -mcpu=gfx906 k.ll
    expect_stderr "compiled for $architecture-amd-amdhsa, not for gfx906"
done

# Bitcode is searched for its triple as text. clang 15 lacks this one, so a symbol's name stands in for it.
printf '%s\n' '@"amdgpu9.06-amd-amdhsa" = addrspace(1) constant i32 0' >>k.ll
sed -i s/amdgpu8/amdgcn/ k.ll
need clang-15
clang-15 -target amdgcn-amd-amdhsa -nogpulib -c -emit-llvm k.ll -o k.bc
hsacc_quiet -mcpu=gfx906 k.bc
hsacc_fails -mcpu=gfx1030 k.bc
expect_stderr 'compiled for gfx906, not for gfx1030'
