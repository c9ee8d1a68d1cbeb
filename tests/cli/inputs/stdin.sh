#!/bin/bash
# Standard input is read once for all targets, in the language that -x names.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl saxpy.hip broken.cl
hsacc_quiet -mcpu=gfx906,gfx1030 -x cl - -o k.hsaco < <(cat scale.cl)
expect_hsaco k.gfx906.hsaco gfx906 scale
expect_hsaco k.gfx1030.hsaco gfx1030 scale
hsacc_quiet -mcpu=gfx906 -xhip - -o hip.hsaco <saxpy.hip
expect_hsaco hip.hsaco gfx906 saxpy

hsacc_fails -mcpu=gfx906 -x cl - -o broken.hsaco <broken.cl
expect_stderr '^<stdin>:2:[0-9]+: error'
hsacc_misuse -mcpu=gfx906 - -o k.hsaco <scale.cl
expect_stderr '-x'
