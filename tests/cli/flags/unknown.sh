#!/bin/bash
# An unknown flag is wrong usage, and the nearest known one is suggested.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
while read -r typo meant; do
    hsacc_misuse -mcpu=gfx906 "$typo" scale.cl
    expect_stderr "$typo" "mean.*$meant"
done <<'EOF'
--ofload-arch=gfx906 --offload-arch
--bundel --bundle
-emit-lvm -emit-llvm
--allow-undefind --allow-undefined
EOF
expect_files scale.cl
