#!/bin/bash
# A toolchain that changes in place outdates the outputs.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

use_empty_cache
one_kernel 1
edit_manifest '.flags = ["-nogpulib"]'
copy_system_toolchain "$SANDBOX/prefix"
mkdir "$SANDBOX/prefix/lib/clang"
ln -s /usr/lib/llvm-15/lib/clang/15.0.6 "$SANDBOX/prefix/lib/clang/"
export HSACC_TOOLCHAIN=$SANDBOX/prefix
hsacc_quiet build
expect_rebuilt
echo >>"$(find "$SANDBOX/prefix/lib" -type f)"
hsacc_ok build --dry-run
expect_stdout '^k.N-1.gfx906.hsaco$'
