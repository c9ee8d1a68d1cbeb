#!/bin/bash
# Instructions are aligned across insertions, and huge functions are compared in part.
source "$(dirname "$0")/../lib.sh"

need llvm-mc-22
# assemble NAME LINE...
assemble() {
    printf '%s\n' '.type f,@function' f: "${@:2}" s_endpgm '.size f,.-f' |
        llvm-mc-22 -triple=amdgcn-amd-amdhsa -mcpu=gfx906 -filetype=obj -o "$1.o"
}
assemble a 's_nop 1' 's_nop 2' 's_nop 3' 's_nop 4'
assemble b 's_nop 1' 's_nop 7' 's_nop 8' 's_nop 2' 's_nop 4'
run "$HSACC" diff --json a.o b.o
expect_json '.differences[0].instructions | .total == {a: 5, b: 6} and .unmatched == {a: 1, b: 2}'
expect_json '[.differences[0].instructions.excerpt[] | [.a.offset, .b.offset]] ==
    [[0, 0], [null, 4], [null, 8], [4, 12], [8, null], [12, 16], [16, 20]]'

# 0xbf80000N is s_nop N.
assemble a '.fill 500000, 4, 0xbf800000' '.fill 500000, 4, 0xbf800001'
assemble b '.fill 500000, 4, 0xbf800000' '.fill 500000, 4, 0xbf800002'
run "$HSACC" diff a.o b.o
expect_status 1
expect_stdout '500000 of 4000004 bytes differ' 'counts cover at most' 'too many places' '1e8480 +s_nop 1 \| 1e8480 +s_nop 2'
