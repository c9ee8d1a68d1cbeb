#!/bin/bash
# A second installation waits for the first, and then has nothing to do.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/toolchain/fake-installer.bash"

start_held_install
start_waiting_install
echo >&3
wait "$pid"
wait "$second"
expect_count log 1 create
expect_equal "$(HSACC_TOOLCHAIN=rocm-6.3 toolchain_field prefix)" "$PREFIX"
