#!/bin/bash
# The comparisons mean something: the default takes the shortcuts, and --no-shortcuts does not.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl saxpy.hip
hsacc_ok -mcpu=gfx906 --no-cache -v scale.cl
expect_stderr '\.cut\.bc'
hsacc_ok -mcpu=gfx906 --no-cache -v saxpy.hip
expect_stderr -include-pch
hsacc_ok -mcpu=gfx906 --no-cache -v --no-shortcuts --each scale.cl saxpy.hip
expect_stderr 'opencl\.bc' 'ocml\.bc'
expect_no_match "$STDERR" '\.cut\.bc' -include-pch
