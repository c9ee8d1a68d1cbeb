#!/bin/bash
# Pinning again changes what was asked for, and keeps the rest.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/projects.sh"

hsacc_quiet toolchain pin -mcpu=gfx906 -O2
edit_project '.comment = "ours" | .toolchains[0].components.later = {"sha256": "?"}'
mkdir below
(cd below && hsacc_ok toolchain pin -mcpu=gfx900 "--toolchain=$(toolchain_field prefix)")
expect_files toolchain.json
run cat toolchain.json
expect_json '.comment == "ours" and .flags == ["-O2"] and .targets == ["gfx900"]'
expect_json '[.toolchains[].components.later.sha256] == ["?"]'

spoil comgr
HSACC_TOOLCHAIN='' hsacc_ok toolchain pin -O1
expect_match toolchain.json 'a{64}'
hsacc_quiet toolchain pin --add
expect_equal "$(jq '.toolchains | length' toolchain.json)" 2
hsacc_ok toolchain show --json below
expect_json --arg file "$PWD/toolchain.json" '.file == $file and .targets == ["gfx900"] and .flags == ["-O1"]'
expect_json --arg library "$(toolchain_field library)" '.toolchains[0].files | any(. == $library)'
hsacc_quiet toolchain pin "--toolchain=$(toolchain_field prefix)"
expect_no_match toolchain.json 'a{64}'
