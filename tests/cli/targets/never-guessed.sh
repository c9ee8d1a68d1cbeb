#!/bin/bash
# With no target, the error lists the choices.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
export HSACC_KFD_TOPOLOGY=$PWD/none
hsacc_misuse scale.cl
expect_stderr '-mcpu' gfx906 gfx1030
expect_files scale.cl
