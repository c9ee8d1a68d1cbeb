#!/bin/bash
# A v2 kernel's code starts after its 256-byte header.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/common.bash"

use_llvm_15
need llvm-objdump-15
fixture branches.cl
hsacc_quiet -mcpu=gfx803 -mcode-object-version=2 branches.cl -o k.hsaco
expect_like_objdump llvm-objdump-15 k.hsaco --mcpu=gfx803
symbol=$(readelf -sW k.hsaco | awk '$NF == "second" { print $2; exit }')
hsacc_ok disasm k.hsaco --kernel second --json
expect_json ".objects[0].functions[0] | .kernel and .address == $((16#$symbol + 256))"
