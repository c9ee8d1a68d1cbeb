#!/bin/bash
# A stored file of format version 1 opens, also as Windows saves it.
# labels: compile
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/projects.sh"

value_kernel k.cl
{ printf '\xef\xbb\xbf' && sed 's/$/\r/' "$CLI_DIR/data/toolchain-v1.json"; } >toolchain.json
hsacc_quiet k.cl
expect_hsaco k.gfx906.hsaco gfx906 k
expect_hsaco k.gfx90a_xnack-.hsaco gfx90a:xnack- k
expect_equal "$(code_object_version k.gfx906.hsaco)" 5
expect_constant k.gfx906.hsaco 1234abcd

edit_project '.strict = true'
hsacc_fails k.cl -mcpu=gfx90a
expect_stderr 'comgr: pinned 9\.9 0{12}, found [0-9]' '--toolchain=PREFIX'
edit_project '.toolchains[0].name = "rocm-6.3"'
hsacc_fails k.cl -mcpu=gfx90a
expect_stderr 'hsacc toolchain install rocm-6\.3'
hsacc_fails k.cl -mcpu=gfx906
expect_stderr 'pins no toolchain for gfx906'
