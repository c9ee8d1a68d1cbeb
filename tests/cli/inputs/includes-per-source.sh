#!/bin/bash
# In a run over several folders, each source sees its own folder's header.
# labels: compile
source "$(dirname "$0")/../lib.sh"

for n in 1 2; do
    mkdir d$n
    echo "#define MARK 0x5eed000$n" >d$n/config.h
    printf '#include "config.h"\nkernel void k%s(global uint *out) { *out = MARK; }\n' $n >d$n/k.cl
done
hsacc_quiet -mcpu=gfx906 d1/k.cl d2/k.cl -o k.hsaco
expect_hsaco k.hsaco gfx906 k1 k2
expect_constant k.hsaco 5eed0001
expect_constant k.hsaco 5eed0002
