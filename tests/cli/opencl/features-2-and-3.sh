#!/bin/bash
# Generic pointers, program-scope variables and C11 atomics work in 2.0 and 3.0, and not in 1.2.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'EOF'
global atomic_int counter;
void put(int *anywhere, int value) { *anywhere = value; }
kernel void count(global int *out) {
    put(out, atomic_fetch_add(&counter, 1));
    put(out + 1, atomic_load_explicit(&counter, memory_order_acquire, memory_scope_device));
}
EOF
for standard in CL2.0 CL3.0; do
    hsacc_quiet -mcpu=gfx906 -cl-std=$standard k.cl
    expect_hsaco k.hsaco gfx906 count
done
hsacc_fails -mcpu=gfx906 -cl-std=CL1.2 k.cl
