#!/bin/bash
# Words that are no instruction, or that crash LLVM, cost nothing but themselves.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/common.bash"

# Each arbitrary pair of words is followed by room for the longest instruction, and then a numbered marker.
{
    echo '.text; .globl noise; .type noise,@function; noise:' | tr ';' '\n'
    for ((i = 0, x = 1; i < 1500; i++)); do
        for _ in 1 2; do echo ".long $(((x = (x * 1664525 + 1013904223) & 0xffffffff)))"; done
        printf 's_nop 0\ns_nop 0\ns_nop 0\ns_nop 0\ns_mov_b32 s77, %d\n' $((0x5eed0000 + i))
    done
    # LLVM 15 and 19 crash on the first pair for gfx906, and on the second for gfx1030.
    for pair in '0x15b4e8f9, 0xe7d4169d' '0x0707caf9, 0x41928789'; do
        printf '.long %s\ns_nop 0\ns_mov_b32 s77, 0x5eedffff\n' "$pair"
    done
    printf '.long 0xffffffff\n.byte 1, 2\n'
} >noise.s
for target in gfx906 gfx1030; do
    hsacc_ok -mcpu=$target -c noise.s -o noise.o
    hsacc_ok disasm noise.o
    expect_count "$STDOUT" 1502 's_mov_b32 s77, 0x5eed'
    expect_stdout '\.long 0xffffffff$' '\.byte 0x01, 0x02$'
    expect_no_match "$STDOUT" '/\*'
done
