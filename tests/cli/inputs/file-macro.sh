#!/bin/bash
# __FILE__ is relative to the source's folder, so the way the path was typed does not reach the output.
# labels: compile
source "$(dirname "$0")/../lib.sh"

mkdir src
echo 'header __FILE__' >src/name.h
printf '#include "name.h"\nsource __FILE__\n' >src/k.cl
hsacc_ok -mcpu=gfx906 -E src/k.cl
expect_stdout '^source "k\.cl"' '^header "(\./)?name\.h"'

printf 'constant char name[] = __FILE__;\nkernel void k(global char *out, int i) { *out = name[i]; }\n' >src/k.cl
hsacc_quiet -mcpu=gfx906 src/k.cl
section k.hsaco .rodata >constants
expect_match constants 'k\.cl'
expect_no_match constants src
