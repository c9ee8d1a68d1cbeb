#!/bin/bash
# A missing, wrong or damaged input is named.
# labels: compile
source "$(dirname "$0")/../lib.sh"

mkdir folder.cl
echo 'not what the suffix says' | tee junk.bc junk.o >junk.ll
printf 'BC\xc0\xde\x35\x14\x00\x00' >short.bc
cp "$BASH" host.o
for input in missing.cl folder.cl junk.bc junk.o junk.ll short.bc host.o; do
    hsacc_fails -mcpu=gfx906 $input -o k.hsaco
    expect_stderr "$input"
    expect_no_temporary_name "$STDERR"
    expect_absent k.hsaco
done
