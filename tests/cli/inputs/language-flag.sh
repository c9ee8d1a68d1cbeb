#!/bin/bash
# -x holds for the inputs after it, until -x none. Without it an unknown suffix is an error.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture caller.cl helper.cl
mv caller.cl caller.txt
hsacc_quiet -mcpu=gfx906 -emit-llvm helper.cl
hsacc_quiet -mcpu=gfx906 -x cl caller.txt -x none helper.bc -o k.hsaco
expect_hsaco k.hsaco gfx906 caller

hsacc_refuses -mcpu=gfx906 caller.txt
expect_stderr 'caller\.txt' '-x'
hsacc_misuse -mcpu=gfx906 -x fortran caller.txt
expect_stderr fortran
