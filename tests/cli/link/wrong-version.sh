#!/bin/bash
# An object of another code object version than the one asked for is refused.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 -mcode-object-version=4 -c scale.cl
hsacc_fails -mcpu=gfx906 -mcode-object-version=5 scale.o
expect_stderr 'version|v4'
expect_absent scale.hsaco
