#!/bin/bash
# HIP reads the host's C++ headers by paths with links and "..", and still nothing runs a second time.
source "$(dirname "$0")/../lib.sh"
need ninja

echo '__global__ void one(int *out) { *out = 1; }' >one.hip
cat >build.ninja <<END
rule hsacc
  command = "$HSACC" -mcpu=gfx906 \$in -o \$out -MD -MF \$out.d
  depfile = \$out.d
build one.hsaco: hsacc one.hip
END
run ninja
expect_status 0
run ninja
expect_stdout 'no work to do'
