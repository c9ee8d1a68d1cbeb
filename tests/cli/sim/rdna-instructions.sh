#!/bin/bash
# The kernels of tests/sim that state their results pass on the RDNA targets that the toolchain knows.
# labels: compile
source "$(dirname "$0")/../lib.sh"

kernels=$CLI_DIR/../sim
targets=gfx1030
(($(llvm_major) < 19)) || targets=gfx1100,gfx1201

hsacc_ok test --device=sim -mcpu=$targets "$kernels/literal" "$kernels/wave32"
# HIP refuses wave64 on RDNA.
hsacc_ok test --device=sim -mcpu=$targets -mwavefrontsize64 "$kernels"/literal/*.cl "$kernels/wave64"
# Older assemblers do not take the names of a register's halves.
(($(llvm_major) < 21)) || hsacc_ok test --device=sim -mcpu=gfx1100 "$kernels/true16"
