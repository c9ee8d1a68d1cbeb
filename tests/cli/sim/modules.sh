#!/bin/bash
# hipModuleLoad takes hsacc's bare files, from OpenCL C and from HIP, and refuses one for another GPU.
# labels: runtime
source "$(dirname "$0")/../lib.sh"

fixture identify.cl
cp identify.cl identify.hip
for source in identify.cl identify.hip; do
    hsacc_quiet -mcpu=gfx906 $source -o bare.hsaco
    load_module gfx906 bare.hsaco
    expect_status 0
    expect_equal "$(cat "$STDOUT")" 'GPU 0: gfx906 42'
done

load_module gfx90a bare.hsaco
((status != 0)) || fail "a file for gfx906 ran on gfx90a"
expect_no_match "$STDOUT" GPU
