#!/bin/bash
# Built-in functions of each family resolve, optimized or not.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'EOF'
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#pragma OPENCL EXTENSION cl_khr_fp16 : enable
kernel void maths(global double *d, global half *h, global float *f) {
    d[0] = log(d[1]);
    h[0] = sqrt(h[1]);
    vstore4(normalize(vload4(0, f)), 1, f);
}
kernel void integers(global int *v) { atomic_add(v, clz(v[1]) + convert_uchar_sat(v[2])); }
kernel void images(read_only image2d_t image, global float4 *out) {
    const sampler_t sampler = CLK_NORMALIZED_COORDS_FALSE | CLK_ADDRESS_CLAMP | CLK_FILTER_NEAREST;
    *out = read_imagef(image, sampler, (int2)(0, 1));
}
EOF
for level in -O0 -O3; do
    hsacc_quiet -mcpu=gfx906 $level k.cl
    expect_hsaco k.hsaco gfx906 maths integers images
done
