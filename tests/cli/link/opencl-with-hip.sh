#!/bin/bash
# Both languages go into one code object.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl saxpy.hip
hsacc_quiet -mcpu=gfx906 scale.cl saxpy.hip -o k.hsaco
expect_hsaco k.hsaco gfx906 scale saxpy
