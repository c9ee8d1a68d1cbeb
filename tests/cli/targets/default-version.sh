#!/bin/bash
# The default code object version is that of the toolchain's clang, and is passed explicitly.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl saxpy.hip
llvm=$(llvm_major)
version=$((llvm < 18 ? 4 : llvm < 21 ? 5 : 6))
for source in scale.cl saxpy.hip; do
    hsacc_ok -mcpu=gfx906 --no-cache -v $source -o k.hsaco
    expect_stderr "code-object-version=$version"
    expect_equal "$(code_object_version k.hsaco)" $version
done
