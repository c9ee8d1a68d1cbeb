#!/bin/bash
# A kernel defined twice is named.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
cp scale.cl again.cl
hsacc_quiet -mcpu=gfx906 -c --each scale.cl again.cl
for suffix in cl o; do
    hsacc_fails -mcpu=gfx906 scale.$suffix again.$suffix -o k.hsaco
    expect_stderr 'scale.*(defined|duplicate)|(defined|duplicate).*scale'
    expect_no_temporary_name "$STDERR"
    expect_absent k.hsaco
done
