#!/bin/bash
# The checks find nothing in the project's OpenCL kernels.
source "$(dirname "$0")/../lib.sh"

hsacc_ok test -mcpu=gfx906,gfx1030 --check=all "$CLI_DIR"/../../kernels/*.cl
