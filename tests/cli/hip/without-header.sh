#!/bin/bash
# The runtime header need not be included.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture saxpy.hip
grep -v '#include' saxpy.hip >bare.hip
hsacc_quiet -mcpu=gfx906 --each saxpy.hip bare.hip
expect_hsaco bare.hsaco gfx906 saxpy
expect_same_code bare.hsaco saxpy.hsaco
