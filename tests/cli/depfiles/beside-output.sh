#!/bin/bash
# -MD and -MMD write a depfile named after the output, and differ in system headers.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture per_target.cl
mkdir system out
touch common.h system/vega.h
hsacc_quiet -mcpu=gfx906 -isystem system -MD per_target.cl
expect_hsaco per_target.hsaco gfx906 per_target
expect_match per_target.d '^per_target\.hsaco:' ' per_target\.cl' ' (\./)?common\.h' ' system/vega\.h'
expect_no_temporary_name per_target.d

hsacc_quiet -mcpu=gfx906 -isystem system -MMD per_target.cl -o out/k.hsaco
expect_equal "$(tr -d '\\\n' <out/k.d | sed 's| \./| |g' | tr -s ' ')" 'out/k.hsaco: per_target.cl common.h'
