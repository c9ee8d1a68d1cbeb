#!/bin/bash
# An output or index that was edited or deleted comes back, also with a damaged journal.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

two_kernels
hsacc_quiet build
cp -r out good
printf X | dd of=out/b.gfx906.hsaco conv=notrunc status=none
rm out/a.N-1.gfx906.hsaco out/index.json
expect_rebuilt a.N-1.gfx906.hsaco b.gfx906.hsaco
diff -r -x .hsacc good out

truncate -s 40 out/.hsacc/*.journal
expect_rebuilt a.N-{1,2}.gfx906.hsaco b.gfx906.hsaco
diff -r -x .hsacc good out
