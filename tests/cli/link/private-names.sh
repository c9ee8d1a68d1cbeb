#!/bin/bash
# Static functions and library functions that two files both have do not clash.
# labels: compile
source "$(dirname "$0")/../lib.sh"

for n in 1 2; do
    cat >k$n.cl <<EOF
static __attribute__((noinline)) uint mix_in(uint x) { return x ^ 0x5eed000$n; }
kernel void k$n(global uint *v) { v[get_global_id(0)] = mix_in(exp((float)*v)); }
EOF
done
hsacc_quiet -mcpu=gfx906 k1.cl k2.cl -o k.hsaco
expect_hsaco k.hsaco gfx906 k1 k2
expect_constant k.hsaco 5eed0001
expect_constant k.hsaco 5eed0002
