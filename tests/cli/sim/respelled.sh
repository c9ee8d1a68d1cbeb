#!/bin/bash
# Code runs right though the toolchain's disassembler loses some of its bits, or sees no instruction in it.
# labels: compile
source "$(dirname "$0")/../lib.sh"

targets=gfx803,gfx906,gfx90a
(($(llvm_major) < 19)) || targets+=,gfx942,gfx1100,gfx1201
hsacc_ok test --device=sim -mcpu=$targets "$CLI_DIR/../sim/respelled"

(($(llvm_major) >= 19)) || exit 0
need python3 llvm-mc-22
for target in gfx1100 gfx1201; do
    PYTHONPATH=$CLI_DIR/../.. run python3 -B -m tests.sim.opcodes.halves "$HSACC" $target
    expect_status 0
    expect_stdout '^[0-9]{4} forms, 0 wrong$'
done
