#!/bin/bash
# One bad input does not stop the others.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture broken.cl scale.cl
hsacc_fails -mcpu=gfx906,gfx1030 --each -j1 broken.cl scale.cl -o out/
expect_files broken.cl scale.cl out/scale.{gfx906,gfx1030}.hsaco
