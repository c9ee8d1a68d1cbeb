#!/bin/bash
# --offload-compress writes a smaller file, whose header gives its size where HIP reads it.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906,gfx1030 scale.cl -o plain.hipfb
hsacc_quiet -mcpu=gfx906,gfx1030 scale.cl -o small.hipfb --offload-compress
expect_equal "$(head -c 4 small.hipfb)" CCOB
expect_equal "$(number_at small.hipfb 8 4)" "$(wc -c <small.hipfb)"
(($(wc -c <small.hipfb) < $(wc -c <plain.hipfb))) || fail "compressing saved nothing"
