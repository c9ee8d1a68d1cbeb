#!/bin/bash
# Help and the version need no toolchain.
source "$(dirname "$0")/../lib.sh"

export HSACC_TOOLCHAIN=$PWD/none
hsacc_ok --help
expect_stdout -mcpu --each --bundle toolchain targets
hsacc_ok toolchain --help
expect_stdout list check
hsacc_ok targets --help
expect_stdout --json
hsacc_ok --version
expect_stdout 'hsacc.* [0-9]+\.[0-9]+'
