#!/bin/bash
# Hidden arguments moved between versions, so the code must follow the version as with clang.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
fixture scale.cl
for version in 3 5; do
    expect_like_clang scale.cl -mcpu=gfx906 -mcode-object-version=$version
done
hsacc_quiet -mcpu=gfx803 -mcode-object-version=2 scale.cl
clang_15 -mcpu=gfx803 -mcode-object-version=2 scale.cl -o clang.hsaco
expect_same_code scale.hsaco clang.hsaco
