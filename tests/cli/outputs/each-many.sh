#!/bin/bash
# A long run mixes up no outputs and leaks no file descriptors.
source "$(dirname "$0")/../lib.sh"

for n in {10..49}; do echo "kernel void k(global uint *out) { *out = 0x5eed00$n; }" >"k$n.cl"; done
ulimit -n 36
hsacc_quiet -mcpu=gfx906 --no-cache --each k*.cl -o out/ -j3
for n in {10..49}; do expect_constant "out/k$n.hsaco" "5eed00$n"; done
