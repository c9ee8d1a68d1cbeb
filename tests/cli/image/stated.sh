#!/bin/bash
# The kernels of tests/sim/image that state their results pass on each generation, and the checks are quiet.
# labels: compile
source "$(dirname "$0")/../lib.sh"

kernels=("$CLI_DIR"/../sim/image/{literal,instructions})
rdna=gfx1010,gfx1030
(($(llvm_major) < 19)) || rdna=gfx1030,gfx1100,gfx1201

hsacc_ok test --device=sim --check=all -mcpu=gfx803,gfx906,$rdna "${kernels[@]}"
expect_stdout ' 0 skipped$'
hsacc_ok test --device=sim -mcpu=$rdna -mwavefrontsize64 "${kernels[@]}"
hsacc_ok test --device=sim -mcpu=gfx90a "${kernels[@]}"
hsacc_ok test --device=sim -mcpu=gfx906 -O0 "${kernels[0]}"

if (($(llvm_major) >= 19)); then
    hsacc_ok test --device=sim -mcpu=gfx942 "${kernels[@]}"
    expect_stdout '^SKIP .*formats.cl.*gfx942 has no image instructions' '^5 passed, '
fi
