#!/bin/bash
# No output replaces an input, however its path is spelt.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
hsacc_quiet -mcpu=gfx906 -S scale.cl
hsacc_quiet -mcpu=gfx906 -emit-llvm scale.cl
cp scale.cl k.gfx906.cl
ln -s scale.cl link.cl
ln -s . here
sha256sum scale.* k.gfx906.cl >sums
while read -ra words; do
    hsacc_refuses -mcpu=gfx906 "${words[@]}"
    expect_stderr input
    sha256sum --quiet -c sums
done <<'EOF'
scale.cl -o scale.cl
scale.cl -o here/./scale.cl
link.cl -o scale.cl
-emit-llvm scale.bc
-MD -MF scale.cl scale.cl
-mcpu=gfx1030 k.gfx906.cl -o k.cl
-S --each scale.cl scale.s
EOF
