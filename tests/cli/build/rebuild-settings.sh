#!/bin/bash
# Only the outputs that a change of flag, value, target or toolchain.json reaches are built again.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

two_kernels
hsacc_quiet build
edit_manifest '.kernels[1].flags = ["-O1"]'
expect_rebuilt b.gfx906.hsaco

edit_manifest '.kernels[0].matrix.N = [3, 1]'
expect_rebuilt a.N-3.gfx906.hsaco

edit_manifest '.kernels[1].targets = ["gfx906", "gfx1030"]'
expect_rebuilt b.gfx1030.hsaco

echo '{"version": 1, "flags": ["-DEXTRA=1"]}' >toolchain.json
expect_rebuilt a.N-{1,3}.gfx906.hsaco b.gfx{906,1030}.hsaco
expect_rebuilt
