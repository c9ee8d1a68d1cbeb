#!/bin/bash
# Edited HIP code runs: templates, pointers to functions and variables, and printf.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/reassemble.bash"

fixture addresses.hip
expect_editable() {
    hsacc_ok "$@" addresses.hip -o original
    expect_round_trip original
    stretched | sed 's/0x12340/0x56780/; s/"last %d/"final %d/' >edited.s
    link_source edited.s edited.hsaco
    expect_results edited.hsaco 'apply<int>' '29 0 27 4'
    expect_results edited.hsaco report "$((0x56780)) $((0x56781)) $((0x56784)) $((0x56789))"
    expect_stdout '^final'
}

for target in $(known_targets gfx906 gfx1030 gfx1201); do
    expect_editable "-mcpu=$target"
done
expect_match source.s '^; kernel void apply<int>\(int\*\)$' $'^\t\\.quad _Z6squarei$'
expect_editable -mcpu=gfx906 -c
expect_match source.s ',comdat$'
