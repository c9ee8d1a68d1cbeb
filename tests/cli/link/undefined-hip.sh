#!/bin/bash
# Every undefined symbol is named, demangled.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.hip <<'EOF'
namespace shapes { __device__ float area(float, int); }
extern __device__ float missing_table[];
__global__ void k(float *v) { *v = shapes::area(*v, 2) + missing_table[1]; }
EOF
hsacc_fails -mcpu=gfx906 k.hip
expect_stderr undefined 'shapes::area\(float, int\)' missing_table
expect_files k.hip

hsacc_ok -mcpu=gfx906 --allow-undefined k.hip
run readelf --dyn-syms -W k.hsaco
expect_stdout ' UND _ZN6shapes4areaEfi$'
