#!/bin/bash
# An unknown target points to a release only when that release knows it.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/toolchain/fake-installer.bash"

use_llvm_15
echo 'kernel void k(void) {}' >k.cl
hsacc_fails -mcpu=gfx942 k.cl
expect_stderr "'hsacc toolchain install rocm-7.0' adds one that does"
hsacc_refuses -mcpu=gfx94 k.cl
expect_no_match "$STDERR" 'rocm-[67]'
hsacc_fails -mcpu=gfx940 k.cl
expect_stderr "'hsacc toolchain install rocm-6.3' adds one that does"
hsacc_quiet toolchain install rocm-6.3
hsacc_fails -mcpu=gfx940 k.cl
expect_stderr '--toolchain=rocm-6.3 picks one that does'
