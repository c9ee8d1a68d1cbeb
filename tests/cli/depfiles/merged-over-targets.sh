#!/bin/bash
# One depfile holds every target's headers, each once.
source "$(dirname "$0")/../lib.sh"

fixture per_target.cl
touch common.h vega.h navi.h
hsacc_quiet -mcpu=gfx906,gfx1030 -MD per_target.cl -o k.hipfb
expect_equal "$(grep -o 'common\.h' k.d)" common.h
hsacc_quiet -mcpu=gfx906,gfx1030 -MMD -MF files.d per_target.cl -o k.hsaco
for file in per_target.cl common.h vega.h navi.h; do
    expect_rebuild k.d k.hipfb $file
done
expect_rebuild files.d k.gfx906.hsaco vega.h
expect_rebuild files.d k.gfx1030.hsaco navi.h
