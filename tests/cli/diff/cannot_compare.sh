#!/bin/bash
# Whatever prevents the comparison gives status 2, never the 1 that means "differs".
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 scale.cl -o a.hsaco
head -c 900 a.hsaco >short.hsaco
for other in missing.hsaco scale.cl short.hsaco; do
    hsacc_error 2 diff a.hsaco $other
    expect_stderr "$other"
done
hsacc_error 2 diff a.hsaco
expect_stderr 'two files'
hsacc_error 2 diff a.hsaco a.hsaco -mcpu=gfx1030
expect_stderr 'neither file has code for gfx1030' 'a.hsaco has gfx906'
hsacc_quiet -mcpu=gfx900 scale.cl -o b.hsaco
run bash -c '"$0" diff a.hsaco b.hsaco >/dev/full' "$HSACC"
expect_status 2
