#!/bin/bash
# A quoted include is looked for beside the file that names it, before -I and never in the current folder.
# labels: compile
source "$(dirname "$0")/../lib.sh"

mkdir -p src/detail other
echo '#include "detail/outer.h"' >src/top.h
echo '#include "inner.h"' >src/detail/outer.h
echo '#include "../../mark.h"' >src/detail/inner.h
echo '#define MARK 0x5eed1234' >mark.h
echo '#error wrong header' | tee top.h other/top.h >src/inner.h
printf '#include "top.h"\nkernel void k(global uint *out) { *out = MARK; }\n' >src/a.cl
printf '#include "top.h"\n__global__ void k(unsigned *out) { *out = MARK; }\n' >src/b.hip
hsacc_quiet -mcpu=gfx906 -Iother --each src/a.cl src/b.hip
expect_constant a.hsaco 5eed1234
expect_constant b.hsaco 5eed1234

echo '#include "mark.h"' >src/far.cl
hsacc_fails -mcpu=gfx906 src/far.cl
expect_stderr '^src/far\.cl:1:.*mark\.h.*not found'
