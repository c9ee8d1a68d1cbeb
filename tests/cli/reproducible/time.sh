#!/bin/bash
# __DATE__ and its like follow SOURCE_DATE_EPOCH, and never the clock.
# labels: compile
source "$(dirname "$0")/../lib.sh"

unset SOURCE_DATE_EPOCH
echo 'constant char t[] = __DATE__ "|" __TIME__ "|" __TIMESTAMP__;
kernel void k(global char *out, int i) { *out = t[i]; }' >k.cl
echo '#include <hip/hip_runtime.h>
__global__ void k(char *out, int i) { *out = (__DATE__ "|" __TIME__ "|" __TIMESTAMP__)[i]; }' >k.hip
for source in k.cl k.hip; do
    hsacc_quiet -mcpu=gfx906 -Werror $source
    expect_match k.hsaco 'Jan  1 1970\|00:00:00\|Thu Jan  1 00:00:00 1970'
    TZ=JST-9 SOURCE_DATE_EPOCH=1000000000 hsacc_quiet -mcpu=gfx906 $source
    expect_match k.hsaco 'Sep  9 2001\|01:46:40\|Sun Sep  9 01:46:40 2001'
    hsacc_ok verify k.hsaco
done
for value in yesterday -1 1.5 253402300800; do
    SOURCE_DATE_EPOCH=$value hsacc_misuse -mcpu=gfx906 k.cl
    expect_stderr SOURCE_DATE_EPOCH
done
