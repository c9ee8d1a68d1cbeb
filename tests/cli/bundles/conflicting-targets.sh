#!/bin/bash
# Entries of one processor must name the same features. Separate files need not.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_refuses -mcpu=gfx906,gfx906:xnack+ scale.cl -o k.hipfb
expect_stderr 'gfx906:xnack\+'
hsacc_quiet -mcpu=gfx906,gfx906:xnack+ scale.cl
expect_files scale.cl scale.{gfx906,gfx906_xnack+}.hsaco
