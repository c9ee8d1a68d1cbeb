#!/bin/bash
# Debian's rocRAND gives known values.
source "$(dirname "$0")/../lib.sh"

for target in gfx803 gfx906 gfx90a; do
    expect_scenes $target philox sobol
    # Random123's known answer for Philox4x32-10 with a zero key and counter.
    expect_stdout '^6627e8d5 e169c58d bc57ac4c 9b00dbd8 .* philox ok'
    # Sobol's first dimension: 0, 1/2, 3/4, 1/4, 3/8, 7/8, 5/8, 1/8.
    expect_stdout '^00000000 80000000 c0000000 40000000 60000000 e0000000 a0000000 20000000 sobol ok'
done
