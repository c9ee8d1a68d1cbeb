#!/bin/bash
# A target that is none is refused, naming the part at fault.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
while read -r target fault; do
    hsacc_refuses "-mcpu=$target" scale.cl
    expect_stderr "$fault"
done <<'EOF'
gfx9006 gfx9006
sm_80 sm_80
gfx906,bogus bogus
gfx906:xnack xnack
gfx906:turbo+ turbo
gfx906:xnack+:xnack- xnack
gfx1030:xnack+ xnack
gfx900:sramecc+ sramecc
EOF
hsacc_misuse -mcpu= scale.cl
expect_files scale.cl
