#!/bin/bash
# A real target that the toolchain lacks is told apart from a misspelt one.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_ok targets --json
target=$(jq -r '[.targets[] | select((.supported | not) and (.name | test("^gfx[0-9a-f]+$"))) | .name] | last // ""' "$STDOUT")
[[ -n $target ]] || skip "the toolchain knows every target"
hsacc_fails "-mcpu=gfx906,$target" scale.cl -o k.hipfb
expect_stderr "toolchain.*does not know $target" 'note:'
expect_files scale.cl
