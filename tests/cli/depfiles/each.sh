#!/bin/bash
# --each writes a depfile per input.
source "$(dirname "$0")/../lib.sh"

fixture per_target.cl scale.cl
touch common.h vega.h
hsacc_quiet -mcpu=gfx906 -MMD --each per_target.cl scale.cl -o out/
expect_rebuild out/per_target.d out/per_target.hsaco vega.h
expect_rebuild out/scale.d out/scale.hsaco scale.cl
expect_no_match out/scale.d 'vega\.h'
