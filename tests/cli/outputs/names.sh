#!/bin/bash
# Outputs go to the current folder or to -o, and take the target before their suffix when there are several.
# labels: compile
source "$(dirname "$0")/../lib.sh"

mkdir src out.d
(cd src && fixture scale.cl)
hsacc_quiet -mcpu=gfx906 src/scale.cl
hsacc_quiet -mcpu=gfx906 src/scale.cl -ojoined.co
hsacc_quiet -mcpu=gfx906,gfx90a:xnack- src/scale.cl -o k.hsaco
hsacc_quiet -mcpu=gfx906,gfx1030 src/scale.cl -o out.d/plain
hsacc_quiet -mcpu=gfx906 src/scale.cl -o new/deep/
expect_files src/scale.cl scale.hsaco joined.co k.{gfx906,gfx90a_xnack-}.hsaco out.d/plain.{gfx906,gfx1030} \
    new/deep/scale.hsaco
expect_hsaco joined.co gfx906 scale
expect_hsaco k.gfx90a_xnack-.hsaco gfx90a:xnack- scale
