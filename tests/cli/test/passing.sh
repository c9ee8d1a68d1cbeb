#!/bin/bash
# Passes are counted, the device is named, and -v lists each case in a fixed order.
source "$(dirname "$0")/../lib.sh"

fixture add_one.cl
hsacc_ok test -mcpu=gfx906 add_one.cl
expect_equal "$(cat "$STDOUT")" $'device: simulator (gfx906)\n2 passed, 0 failed, 0 skipped'
[[ ! -s $STDERR ]] || fail "progress is shown off a terminal"

hsacc_ok test -mcpu=gfx90a,gfx803 -j4 -v --device=sim add_one.cl
expect_equal "$(cat "$STDOUT")" 'PASS add_one.cl:7 [gfx90a] small
PASS add_one.cl:12 [gfx90a] negative
PASS add_one.cl:7 [gfx803] small
PASS add_one.cl:12 [gfx803] negative
device: simulator (gfx90a)
device: simulator (gfx803)
4 passed, 0 failed, 0 skipped'

hsacc_ok test -mcpu=gfx906 -v --filter nega add_one.cl
expect_stdout '^PASS .* negative$' '^1 passed'
expect_files add_one.cl
