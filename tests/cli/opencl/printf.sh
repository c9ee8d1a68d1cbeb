#!/bin/bash
# printf becomes writes to the runtime's buffer, with the format in the metadata.
# labels: compile
source "$(dirname "$0")/../lib.sh"

printf '%s\n' 'kernel void prints(int value) { printf("value %d %s%s\n", value, "hello", ""); }' >k.cl
for level in -O0 -O3; do
    hsacc_quiet -mcpu=gfx906 $level k.cl
    expect_hsaco k.hsaco gfx906 prints
    expect_match k.hsaco 'amdhsa\.printf.*:3:4:8:4:value %d' hidden_printf_buffer
done
