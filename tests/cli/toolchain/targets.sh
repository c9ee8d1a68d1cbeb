#!/bin/bash
# hsacc targets says which targets the toolchain has.
# labels: compile
source "$(dirname "$0")/../lib.sh"

llvm=$(llvm_major)
hsacc_ok targets --json
expect_json '.version == 1'
for row in gfx803:15 gfx906:15 gfx90a:15 gfx1030:15 gfx942:17 gfx1201:18 gfx11-generic:19 gfx950:20; do
    expected=$( ((llvm >= ${row#*:})) && echo true || echo false)
    expect_json ".targets[] | select(.name == \"${row%:*}\") | .supported == $expected"
done
hsacc_ok targets
expect_stdout 'gfx803' 'gfx906' 'gfx1030'
