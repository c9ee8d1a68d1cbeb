#!/bin/bash
# Progress is shown on a terminal only.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

need script
one_kernel '1, 2'
TERM=xterm run script -qec "'$HSACC' build" /dev/null
expect_status 0
expect_stdout '1 of 2, [0-9]+:[0-9]{2} left'
rm -r out
TERM=xterm hsacc_quiet build
