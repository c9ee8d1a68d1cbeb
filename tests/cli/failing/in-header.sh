#!/bin/bash
# An error in a header shows how it was included.
# labels: compile
source "$(dirname "$0")/../lib.sh"

mkdir src
printf '\n\n#error stop here\n' >src/bad.h
printf '\n#include "bad.h"\n' | tee src/k.cl >src/k.hip
for source in src/k.cl src/k.hip; do
    hsacc_fails -mcpu=gfx906 $source
    expect_stderr "included from $source:2:" '^src/bad\.h:3:2: error: stop here'
    expect_no_temporary_name "$STDERR"
done
