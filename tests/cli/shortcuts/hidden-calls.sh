#!/bin/bash
# A built-in function is found although the source never spells its name.
# labels: compile
source "$(dirname "$0")/../lib.sh"

echo '#define FROM_HEADER(x) cbrt(x)' >names.h
cat >k.cl <<'EOF'
#include "names.h"
#define JOIN(a, b) a##b
kernel void k(global float *v) {
    v[0] = JOIN(ta, nh)(v[1]) + FROM_HEADER(v[2]) + FROM_FLAG(v[3]) + er\
fc(v[4]) + pow(v[5], 0.5f);
}
EOF
expect_same_without_shortcuts -mcpu=gfx906 -DFROM_FLAG=log1p k.cl
expect_hsaco fast.hsaco gfx906 k
