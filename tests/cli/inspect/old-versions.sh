#!/bin/bash
# v2's YAML and v3's MessagePack give the same arguments as v4.
source "$(dirname "$0")/../lib.sh"

echo 'kernel void k(char c, global const float *in, int4 v, local int *l) { *l = c + *in + v.y; }' >k.cl
for version in 2 3 4; do
    hsacc_quiet -mcpu=gfx803 -mcode-object-version=$version k.cl
    hsacc_ok inspect --json k.hsaco
    expect_json ".objects[0].code_object_version == $version"
    expect_json '[.objects[0].kernels[0].arguments[] | select(.hidden | not) | [.offset, .size, .kind]] ==
        [[0, 1, "by_value"], [8, 8, "global_buffer"], [16, 16, "by_value"], [32, 4, "dynamic_shared_pointer"]]'
done
