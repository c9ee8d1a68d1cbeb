#!/bin/bash
# An output depends neither on its name nor on the run's other targets.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture saxpy.hip
hsacc_quiet --no-cache -mcpu=gfx906 saxpy.hip -o alone.hsaco
hsacc_quiet --no-cache -mcpu=gfx1030,gfx906 saxpy.hip -j1
expect_same alone.hsaco saxpy.gfx906.hsaco
