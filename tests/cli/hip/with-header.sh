#!/bin/bash
# A HIP kernel gives a bare code object, like an OpenCL one.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture saxpy.hip
hsacc_quiet -mcpu=gfx906 saxpy.hip
expect_files saxpy.hip saxpy.hsaco
expect_hsaco saxpy.hsaco gfx906 saxpy
