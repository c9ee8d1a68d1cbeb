#!/bin/bash
# Shards keep to one toolchain, with no toolchain.json; the whole build may still change it.
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/tools/slurm/lib.bash"
use_fake_slurm
export HSACC_TOOLCHAIN=system
copy_system_toolchain other
mkdir other/lib/clang
cp -rL /usr/lib/llvm-15/lib/clang/15.0.6 other/lib/clang/ || skip "clang 15's headers are not installed"
echo '// patched' >>other/lib/clang/15.0.6/include/opencl-c-base.h
write_project 1 2

hsacc_ok build --shard 0/2
hsacc_fails build --shard 1/2 --toolchain=./other
expect_stderr 'toolchain differs' 'for gfx906: began with .*, found '
expect_equal "$(count_outputs out)" 1
hsacc_ok build
hsacc_ok build --shard 1/2 --toolchain=./other
hsacc_fails build --shard 0/2
hsacc_ok build --slurm=2 --toolchain=./other

FAKE_NODE_TOOLCHAIN=$PWD/other hsacc_fails build --slurm=2 -o submitted
expect_stderr 'shard 0/2 failed' 'toolchain differs'
expect_equal "$(count_outputs submitted)" 0
