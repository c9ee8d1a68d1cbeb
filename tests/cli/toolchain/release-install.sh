#!/bin/bash
# An installed release is found by name, does not become the default, and is installed only once.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/toolchain/fake-installer.bash"

default=$(toolchain_field name)
expect_not_installed
hsacc_quiet toolchain install rocm-6.3
expect_match log ' --override-channels --channel conda-forge ' ' rocm-comgr=6\.3\.3=h4e8538b_0 '
expect_equal "$(HSACC_TOOLCHAIN=rocm-6.3 toolchain_field prefix)" "$PREFIX"
expect_equal "$(toolchain_field name)" "$default"
hsacc_quiet toolchain install rocm-6.3
expect_count log 1 create

# One that lost its compiler is made again.
rm "$PREFIX/lib/libamd_comgr.so.2"
hsacc_quiet toolchain install rocm-6.3
expect_count log 2 create

HSACC_DATA_DIR='' XDG_DATA_HOME="$PWD/x d g" hsacc_quiet toolchain install rocm-6.3
[[ -d 'x d g/hsacc/toolchains/rocm-6.3/lib' ]] || fail "XDG_DATA_HOME was not used"
