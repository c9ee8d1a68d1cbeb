#!/bin/bash
# Neither hsacc's flags nor the toolchain's headers trip -Werror.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl saxpy.hip
hsacc_quiet -mcpu=gfx906 -Wall -Wextra -Werror --each scale.cl saxpy.hip
expect_hsaco scale.hsaco gfx906 scale
expect_hsaco saxpy.hsaco gfx906 saxpy
