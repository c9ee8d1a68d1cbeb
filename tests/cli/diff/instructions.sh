#!/bin/bash
# A changed constant is one instruction; without a disassembler it is located as bytes.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture mark.cl
hsacc_quiet -mcpu=gfx906 mark.cl -DMARK=0x11223344 -o a.hsaco
hsacc_quiet -mcpu=gfx906 mark.cl -DMARK=0x11223355 -o b.hsaco
run "$HSACC" diff a.hsaco b.hsaco
expect_status 1
expect_stdout 'v_mov_b32.*0x11223344 +\| .*v_mov_b32.*0x11223355'
run "$HSACC" diff --json a.hsaco b.hsaco
expect_json '.differences[1] | .subject == "mark" and .instructions.unmatched == {a: 1, b: 1}'

section a.hsaco .text >a.text
section b.hsaco .text >b.text
position=$(cmp -l a.text b.text | awk 'NR == 1 { print $1 }' || true)
run "$HSACC" diff --toolchain=./absent a.hsaco b.hsaco
expect_status 1
expect_stdout "mark: code: 1 of [0-9]+ bytes differs, at offset $(printf '0x%x' $((position - 1)))\$"
expect_stderr 'note: .*compared as bytes'
