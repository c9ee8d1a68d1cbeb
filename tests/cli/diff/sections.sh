#!/bin/bash
# Files with the same instructions still get an explanation.
# labels: compile
source "$(dirname "$0")/../lib.sh"

echo 'constant int t[] = {5, 9, 2, LAST}; kernel void k(global int *p) { *p = t[*p]; }' >k.cl
hsacc_quiet -mcpu=gfx906 k.cl -DLAST=77 -o a.hsaco
hsacc_quiet -mcpu=gfx906 k.cl -DLAST=78 -o data.hsaco
hsacc_quiet -mcpu=gfx906 k.cl -DLAST=77 -g -o debug.hsaco
run "$HSACC" diff a.hsaco data.hsaco
expect_status 1
expect_stdout '\.rodata: data: 1 of'
run "$HSACC" diff a.hsaco debug.hsaco
expect_stdout '\.debug_info: debug info: .* only in B'

# Byte 15 is padding in the ELF header.
cp a.hsaco padded.hsaco
printf x | dd of=padded.hsaco bs=1 seek=15 conv=notrunc status=none
run "$HSACC" diff a.hsaco padded.hsaco
expect_status 1
expect_stdout 'padding: 1 of .* at offset 0xf$'
