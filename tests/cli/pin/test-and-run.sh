#!/bin/bash
# hsacc test and hsacc run take the project's targets and flags.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/projects.sh"

value_kernel src/k.cl
hsacc_quiet toolchain pin -mcpu=gfx900,gfx906 -DVALUE=0x1234abcd
hsacc_ok test --device=sim src/k.cl
expect_stdout '^2 passed, 0 failed'
hsacc_ok run --device=sim src/k.cl --kernel k --global 1 --arg 'out:out.npy:int[1]' --json
expect_stdout gfx900
expect_equal "$(tail -c 4 out.npy | od -An -t x4)" ' 1234abcd'
