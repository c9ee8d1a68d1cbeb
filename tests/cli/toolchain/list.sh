#!/bin/bash
# The list marks one toolchain, whose versions are those of the compiler that runs.
# labels: compile
source "$(dirname "$0")/../lib.sh"

hsacc_ok toolchain list --json
expect_json '.version == 1 and ([.toolchains[] | select(.selected)] | length) == 1'
expect_json '.toolchains | all(.name and .prefix and .library and .comgr_version and .llvm_version)'
expect_json '[.toolchains[].library] | length == (unique | length)'
[[ $(realpath "$(toolchain_field library)") == */libamd_comgr.so.$(toolchain_field comgr_version)* ]] ||
    fail "the comgr version is not that of the library"

hsacc_ok toolchain list
expect_stdout "$(toolchain_field name).*$(toolchain_field comgr_version)"
hsacc_ok -mcpu=gfx906 -E -x cl - <<<'major __clang_major__'
expect_stdout "^major $(llvm_major)\$"
