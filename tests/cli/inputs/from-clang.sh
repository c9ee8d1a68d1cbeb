#!/bin/bash
# clang's assembly, bitcode and objects are accepted.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
fixture scale.cl
clang_15 -mcpu=gfx906 scale.cl -o clang.hsaco
clang_15 -mcpu=gfx906 -S scale.cl -o k.s
clang_15 -mcpu=gfx906 -c -emit-llvm scale.cl -o k.bc
clang_15 -mcpu=gfx906 -c scale.cl -o k.o
for suffix in s bc o; do
    hsacc_quiet -mcpu=gfx906 k.$suffix -o $suffix.hsaco
    expect_hsaco $suffix.hsaco gfx906 scale
    expect_same_code $suffix.hsaco clang.hsaco
done
