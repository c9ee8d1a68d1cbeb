#!/bin/bash
# A toolchain that was asked for and is not there is an error, and no other stands in.
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
mkdir empty
hsacc_refuses --toolchain=./empty -mcpu=gfx906 scale.cl
expect_stderr empty comgr
HSACC_TOOLCHAIN=no-such-name hsacc_refuses -mcpu=gfx906 scale.cl
expect_stderr no-such-name 'note:'
expect_files scale.cl
