#!/bin/bash
# A relative temp folder, or one with a space in its name, works and stays out of the output.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 --no-cache -g scale.cl -o usual.hsaco
mkdir 'my temp'
for folder in 'my temp' "$PWD/my temp/"; do
    TMPDIR=$folder hsacc_quiet -mcpu=gfx906 --no-cache -g scale.cl
    expect_same scale.hsaco usual.hsaco
done
rmdir 'my temp'
