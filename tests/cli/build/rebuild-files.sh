#!/bin/bash
# Only the outputs that read a changed file are built again.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

two_kernels
hsacc_quiet build
touch a.cl b.cl include/value.h
expect_rebuilt

echo '#define VALUE 0x3000' >include/value.h
expect_rebuilt a.N-{1,2}.gfx906.hsaco
expect_constant out/a.N-2.gfx906.hsaco 00003002

echo '#define VALUE 0x4000' >early/value.h
expect_rebuilt a.N-{1,2}.gfx906.hsaco
expect_constant out/a.N-1.gfx906.hsaco 00004001

sed -i s/0x2000/0x5000/ b.cl
expect_rebuilt b.gfx906.hsaco
expect_constant out/b.gfx906.hsaco 00005000
