#!/bin/bash
# Code objects and bundles are those of the plain command line.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

one_kernel 7
edit_manifest '.targets += ["gfx1030"] |
    .kernels += [.kernels[0] + ({name: "plain", output: "bundle"}, {name: "small", output: "compressed-bundle"})]'
hsacc_quiet build
hsacc_quiet --no-cache k.cl -DN=7 -mcpu=gfx1030 -o one.hsaco
expect_same out/k.N-7.gfx1030.hsaco one.hsaco
hsacc_quiet --no-cache k.cl -DN=7 -mcpu=gfx906,gfx1030 -o plain.hipfb
expect_same out/plain.N-7.hipfb plain.hipfb
expect_bundle out/plain.N-7.hipfb gfx906 gfx1030
hsacc_quiet k.cl -DN=7 -mcpu=gfx906,gfx1030 --offload-compress -o small.hipfb
expect_same out/small.N-7.hipfb small.hipfb
