#!/bin/bash
# comgr's own variables change neither the output nor what is left behind.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 --no-cache scale.cl -o plain.hsaco
export AMD_COMGR_SAVE_TEMPS=1 AMD_COMGR_REDIRECT_LOGS=stderr AMD_COMGR_EMIT_VERBOSE_LOGS=1
export AMD_COMGR_DRIVER_OPTIONS_APPEND=-O0
hsacc_quiet -mcpu=gfx906 --no-cache scale.cl
expect_same scale.hsaco plain.hsaco
