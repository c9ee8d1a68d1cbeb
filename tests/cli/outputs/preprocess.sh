#!/bin/bash
# -E prints the preprocessed source, with the user's file in its line markers.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture mark.cl
hsacc_ok -mcpu=gfx906 -E -DMARK=__FILE__ mark.cl
expect_stdout '\*out = "mark\.cl";' '^# [0-9]+ "mark\.cl"'
hsacc_ok -mcpu=gfx906 -E -dM mark.cl
expect_stdout '#define __gfx906__ 1'
expect_files mark.cl

hsacc_quiet -mcpu=gfx906,gfx1030 -E -DMARK=__amdgcn_processor__ mark.cl -o k.i
expect_match k.gfx906.i 'out = "gfx906"'
expect_match k.gfx1030.i 'out = "gfx1030"'
