#!/bin/bash
# A failure at any step leaves the earlier output as it was.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl broken.cl caller.cl
echo '#pragma clang __debug crash' >trap.cl
hsacc_quiet -mcpu=gfx906 scale.cl -o k.hsaco
cp k.hsaco good
for source in broken.cl caller.cl trap.cl; do
    hsacc_fails -mcpu=gfx906 $source -o k.hsaco
    expect_same k.hsaco good
done
expect_files {scale,broken,caller,trap}.cl k.hsaco good
