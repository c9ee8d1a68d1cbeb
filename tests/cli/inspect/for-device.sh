#!/bin/bash
# --for says which entry a device gets and why the others are refused, and fails when none fits.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906,gfx90a:xnack-,gfx90a:xnack+ scale.cl -o k.hipfb
hsacc_ok inspect --for=gfx90a:sramecc+:xnack+ k.hipfb
expect_stdout 'refused .*it is for gfx906, not gfx90a' 'refused .*it needs xnack-, and the device has xnack\+'
hsacc_ok inspect --json --for=gfx90a:xnack+ k.hipfb
expect_json '[.objects[] | select(.for.chosen) | .target] == ["gfx90a:xnack+"]'
hsacc_ok inspect --json --for=gfx906:sramecc-:xnack- k.hipfb
expect_json '[.objects[] | select(.for.chosen) | .target] == ["gfx906"]'

hsacc_fails inspect --for=gfx1030 k.hipfb
expect_stderr 'nothing in it fits gfx1030' 'mcpu=gfx1030'
hsacc_fails inspect --for=gfx90a k.hipfb
expect_stdout "xnack setting is not given"
hsacc_quiet -mcpu=gfx906 -c scale.cl
hsacc_fails inspect --for=gfx906 scale.o
expect_stdout 'relocatable'
hsacc_misuse inspect --for=gfx9-generic k.hipfb
