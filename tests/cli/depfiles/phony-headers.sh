#!/bin/bash
# With -MP, make carries on when a header has been deleted.
source "$(dirname "$0")/../lib.sh"

need make
fixture per_target.cl
touch common.h vega.h navi.h
hsacc_quiet -mcpu=gfx906,gfx1030 -MMD -MF plain.d per_target.cl -o k.hipfb
hsacc_quiet -mcpu=gfx906,gfx1030 -MMD -MP -MF phony.d per_target.cl -o k.hipfb
expect_no_match phony.d '^per_target\.cl:'
rm navi.h
run make -f plain.d k.hipfb
expect_status 2
run make -f phony.d k.hipfb
expect_status 0
