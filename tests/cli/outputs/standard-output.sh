#!/bin/bash
# -o - prints the one output, and is wrong usage with several.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 scale.cl
hsacc_ok -mcpu=gfx906 scale.cl -o -
expect_same "$STDOUT" scale.hsaco
hsacc_ok -mcpu=gfx906 -S scale.cl -o -
expect_stdout s_endpgm
hsacc_misuse -mcpu=gfx906,gfx1030 scale.cl -o -
expect_files scale.cl scale.hsaco

"$HSACC" -mcpu=gfx906 scale.cl -o - >/dev/full 2>"$STDERR" && status=0 || status=$?
expect_status 1
expect_stderr 'No space'
