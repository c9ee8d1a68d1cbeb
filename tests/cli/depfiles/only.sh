#!/bin/bash
# -M and -MM print the rule and compile nothing. -MG accepts headers that are yet to be made.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture per_target.cl
mkdir system
touch common.h system/vega.h
hsacc_ok -mcpu=gfx906 -isystem system -M per_target.cl
expect_stdout '^per_target\.[a-z]+:' ' per_target\.cl' 'common\.h' 'system/vega\.h'
expect_no_temporary_name "$STDOUT"
hsacc_ok -mcpu=gfx906 -isystem system -MM per_target.cl
expect_stdout 'common\.h'
expect_no_match "$STDOUT" 'vega\.h' 'kernel void'

hsacc_fails -mcpu=gfx1030 -MM per_target.cl
hsacc_ok -mcpu=gfx906,gfx1030 -MM -MG per_target.cl
expect_stdout 'vega\.h' 'navi\.h'
hsacc_quiet -mcpu=gfx906 -isystem system -MM -MF rule.mk per_target.cl
expect_match rule.mk 'common\.h'
expect_files per_target.cl common.h system/vega.h rule.mk
