#!/bin/bash
# Math flags, wave size, processor and version each select their device library.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture controls.cl
# Columns: finite only (11x), unsafe math (12x), wave64 (13x), processor, ABI version; then the flags.
while IFS='|' read -r expected flags; do
    read -ra words <<<"$flags"
    hsacc_ok -mcode-object-version=4 -S -emit-llvm controls.cl -o - "${words[@]}"
    expect_equal "$(sed -nE 's/.*store volatile i32 ([0-9]+),.*/\1/p' "$STDOUT" | head -n 5 | tr '\n' ' ')" "$expected"
done <<'EOF'
110 120 131 9006 400 | -mcpu=gfx906
111 120 131 9006 400 | -mcpu=gfx906 -cl-finite-math-only
110 121 131 9006 400 | -mcpu=gfx906 -cl-unsafe-math-optimizations
111 121 131 9006 400 | -mcpu=gfx906 -cl-fast-relaxed-math
110 120 131 8003 500 | -mcpu=fiji -mcode-object-version=5
110 120 130 10300 400 | -mcpu=gfx1030
110 120 131 10300 400 | -mcpu=gfx1030 -mwavefrontsize64
110 120 130 10300 400 | -mcpu=gfx1030 -mwavefrontsize64 -mno-wavefrontsize64
EOF
