#!/bin/bash
# comgr translates an AMDGCN-flavoured module when it can. No packaged comgr does, so a stand-in plays one.
source "$(dirname "$0")/../lib.sh"

module=$BUILD_DIR/tests/cli/spirv/made/reverse.spv
[[ -f $module ]] || skip "clang-22 is not installed"
need cc
use_llvm_15
mkdir -p new/lib new/bin
cc -shared -fPIC -D_GNU_SOURCE "-DANSWER=\"$PWD/answer.bc\"" "$CLI_DIR/spirv/made/comgr_with_spirv.c" \
    -Wl,--no-as-needed "$(toolchain_field library)" -o new/lib/libamd_comgr.so.3
echo 'kernel void from_comgr(void) {}' >answer.cl
hsacc_quiet -mcpu=gfx906 -mcode-object-version=5 -c -emit-llvm answer.cl
use_empty_cache

# expect_kernel NAME
expect_kernel() {
    hsacc_quiet --no-cache "--toolchain=$PWD/new" -mcpu=gfx906 -mcode-object-version=5 "$module" -o made.hsaco
    expect_hsaco made.hsaco gfx906 "$1"
}

expect_kernel from_comgr

# The Khronos translator steps in when comgr answers with code for SPIR, crashes or fails.
ln -s "$(command -v llvm-spirv-15)" new/bin/
hsacc_quiet -mcpu=spirv64 -c -emit-llvm answer.cl
expect_kernel reverse
: >answer.bc
expect_kernel reverse
rm answer.bc
expect_kernel reverse
