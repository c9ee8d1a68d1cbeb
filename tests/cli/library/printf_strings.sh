#!/bin/bash
# In OpenCL's printf, a string that fills whole words does not disturb the values after it.
# labels: compile
source "$(dirname "$0")/../lib.sh"

echo 'kernel void k(void) { printf("%s|%s|%d\n", "abcd", "ab", 7); }' >k.cl
hsacc_quiet -mcpu=gfx906 k.cl
run "$BUILD_DIR/tests/cli/library/library-print" k.hsaco k 1
expect_status 0
expect_equal "$(cat "$STDOUT")" 'abcd|ab|7'
