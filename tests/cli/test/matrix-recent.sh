#!/bin/bash
# Matrix instructions and dot products, and the GEMMs that use them, on the targets that need a recent LLVM.
source "$(dirname "$0")/../lib.sh"

(($(llvm_major) >= 19)) || skip "gfx942 and gfx1201 need LLVM 19"

# Each file runs only on the targets that have its instructions.
expect_passes() {
    hsacc_ok test -j1 --device=sim --json "-mcpu=$1" "$CLI_DIR/../sim/matrix" "$CLI_DIR/../../kernels/matrix"
    expect_json ".passed == $2"
}

expect_passes gfx942 17
expect_passes gfx1100 17
expect_passes gfx1201 18
