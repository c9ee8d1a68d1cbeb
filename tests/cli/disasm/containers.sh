#!/bin/bash
# Bundles, -mcpu and several files; one that cannot be shown does not hide the others.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/common.bash"

fixture branches.cl
hsacc_quiet -mcpu=gfx700,gfx906,gfx1030 --offload-compress branches.cl -o k.hipfb
hsacc_ok disasm k.hipfb -mcpu=gfx906,gfx1030 --kernel second --json
expect_json '.version == 1 and ([.objects[] | [.target, .functions[].wave_size]] | sort) == [["gfx1030", 32], ["gfx906", 64]]'
expect_json 'any(.objects[0].functions[0].instructions[]; (.bytes | endswith("78563412")) and (.text | contains("0x12345678")))'

hsacc_fails disasm missing.hsaco branches.cl k.hipfb
expect_stderr missing.hsaco branches.cl 'gfx700: LLVM decodes only gfx8 and later'
expect_count "$STDOUT" 2 '^second: ; kernel'
hsacc_fails disasm k.hipfb -mcpu=gfx90a
expect_stderr 'it holds .*gfx906'
hsacc_misuse disasm
