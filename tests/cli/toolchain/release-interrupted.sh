#!/bin/bash
# A signal removes an unfinished installation; after kill -9 it is passed over, then replaced.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/toolchain/fake-installer.bash"

start_held_install
expect_not_installed
kill -INT "$pid"
run wait "$pid"
expect_status 130
expect_absent "$PREFIX"
exec 3>&-

# The installer outlives hsacc here, and keeps the next one out until it ends.
start_held_install
kill -KILL "$pid"
run wait "$pid"
expect_not_installed
touch "$PREFIX/leftover"
start_waiting_install
echo >&3
wait "$second"
expect_absent "$PREFIX/leftover"
expect_equal "$(HSACC_TOOLCHAIN=rocm-6.3 toolchain_field prefix)" "$PREFIX"
