#!/bin/bash
# What only hand-written or older code has: the GOT, far branches, odd encodings, and data among the code.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/reassemble.bash"

fixture addresses.s
for flag in -O3 -c -Wl,--strip-all -Wl,-Bsymbolic; do
    hsacc_quiet --no-lint -mcpu=gfx906 -mcode-object-version=4 $flag addresses.s -o original
    to_source original
    expect_match source.s $'^\t\\.long 0xbe8f00ff, 0x00000001 ; s_mov_b32 s15, '
    stretched >edited.s
    link_source edited.s edited.hsaco
    # A stripped file does not say what is data, so its table is not left whole.
    [[ $flag == *strip* ]] || expect_results edited.hsaco unusual '1234 8 56 91'
done
hsacc_quiet -mcpu=gfx906 -mcode-object-version=4 addresses.s -o original
expect_round_trip original
# The source of an edited file is as good as the first.
stretched >edited.s
from_source edited.s once.hsaco
expect_round_trip once.hsaco
stretched >edited.s
from_source edited.s twice.hsaco
expect_results twice.hsaco unusual '1234 8 56 91'

# Symbols that other files define, and the other relocations.
cat >open.s <<'END'
	.globl open, constant
	.weak optional
	.set constant, 77
	.comm common, 24, 3
	.amdgpu_lds shared, 32, 16
open:
	s_mov_b32 s0, shared@abs32@lo
	v_mov_b32 v0, elsewhere@abs32@hi
	s_branch cold
	.section .text.cold,"ax",@progbits
	.globl cold
cold:
	s_endpgm
	.data
	.long elsewhere+3, optional-.
	.quad common
	.section .data,"aw",@progbits,unique,1
	.byte 1
END
hsacc_quiet -mcpu=gfx906 -c open.s
expect_round_trip open.o
expect_equal "$(readelf -rW rebuilt | awk '/R_AMD/ { print $1, $3, $5, $7 }')" "$(readelf -rW open.o | awk '/R_AMD/ { print $1, $3, $5, $7 }')"
printf '.globl pointer\n.data\npointer: .quad elsewhere\n' >needs.s
hsacc_quiet -mcpu=gfx906 --allow-undefined needs.s
expect_round_trip needs.hsaco
expect_match source.s '^; hsacc .* --allow-undefined '
