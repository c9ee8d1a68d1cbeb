#!/bin/bash
# Edited source runs: calls, branches, tables, pointers in data, .bss, LDS and printf all follow the move.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/disasm/reassemble.bash"

fixture addresses.cl
expect_editable() {
    hsacc_ok -cl-std=CL2.0 "$@" addresses.cl -o original
    expect_round_trip original
    stretched | sed -E 's/0x12340/0x56780/; s/^(\t\.long )0x00000002(, 0x00000003)/\10x0000000b\2/' >edited.s
    link_source edited.s edited.hsaco
    expect_results edited.hsaco gather '126 219 114 211'
    expect_results edited.hsaco report "$((0x5678b)) $((0x56783)) $((0x56785)) $((0x56787))"
    expect_stdout '^last; "7"$'
    # A size that lagged behind would cut off the end.
    hsacc_ok disasm edited.hsaco --kernel report
    expect_stdout s_endpgm
}

for target in $(known_targets gfx803 gfx906 gfx90a:xnack- gfx942 gfx1030 gfx1100 gfx1201); do
    expect_editable "-mcpu=$target"
done
expect_editable -mcpu=gfx906 -O0
expect_editable -mcpu=gfx906 -g -Wl,--build-id=sha1
expect_editable -mcpu=gfx906 -Wl,--strip-all
expect_editable -mcpu=gfx906 -c -ffunction-sections -fdata-sections
expect_editable -mcpu=gfx1030 -c
expect_editable -mcpu=gfx1030 -mwavefrontsize64
expect_match source.s '^; hsacc .* -mwavefrontsize64 original\.s$' 'v_cmp.* vcc,'
