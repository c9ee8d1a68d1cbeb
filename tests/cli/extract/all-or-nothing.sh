#!/bin/bash
# Damage late in the inputs, or a failed write, leaves the folder as it was.
source "$(dirname "$0")/../containers.sh"

hip_clang 19 one --cuda-device-only -o good.hipfb
{ cat good.hipfb && head -c 5000 good.hipfb; } >cut.hipfb
hsacc_fails extract good.hipfb cut.hipfb -o new/folder
expect_stderr 'cut.hipfb: '
expect_absent new

mkdir out
echo old >out/good.gfx906.hsaco
hsacc_fails extract good.hipfb cut.hipfb -o out
run bash -c 'ulimit -f 1 && exec "$@"' - "$HSACC" extract good.hipfb -o out
expect_status 1
expect_stderr 'File too large'
expect_equal "$(ls -A out) $(cat out/*)" 'good.gfx906.hsaco old'
