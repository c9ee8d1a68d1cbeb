#!/bin/bash
# An installation that fails or brings other bytes names the cause and leaves no prefix.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/toolchain/fake-installer.bash"

expect_refusal() {
    hsacc_fails toolchain install rocm-6.3
    expect_stderr "$1"
    expect_absent "$PREFIX"
}

FAKE_STATUS=3 expect_refusal 'micromamba ended with exit status 3'
sed -E '/^rocm-comgr=/ s/ .{4}/ 0000/' table >tampered
FAKE_TABLE=$PWD/tampered expect_refusal 'rocm-comgr-6\.3\.3-.* has SHA-256 0000'
grep -v ^libllvm19= table >short
FAKE_TABLE=$PWD/short expect_refusal 'left out libllvm19'
HSACC_DATA_DIR=$PWD/table/below expect_refusal 'set HSACC_DATA_DIR'

run env -u MAMBA_EXE -u CONDA_EXE PATH="$PWD/files" "$HSACC" toolchain install rocm-6.3
expect_status 1
expect_stderr 'no micromamba, mamba or conda'

hsacc_misuse toolchain install
hsacc_misuse toolchain install rocm-1.0
expect_stderr 'it can install rocm-6\.3'
