#!/bin/bash
# A temp folder that cannot be used is named.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
for folder in "$PWD/missing" "$PWD/scale.cl"; do
    TMPDIR=$folder hsacc_fails -mcpu=gfx906 --no-cache scale.cl
    expect_stderr "$folder" TMPDIR
done
expect_files scale.cl
