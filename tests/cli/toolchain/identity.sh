#!/bin/bash
# A copy of a toolchain has its identity, until a file changes, even with the same size and time.
source "$(dirname "$0")/../lib.sh"

use_llvm_15
original=$(toolchain_field identity)
headers=$("$HSACC" toolchain check --json | jq -r .clang_headers)/include
copy_system_toolchain copy
mkdir -p copy/lib/clang/15 copy/include
cp -rL "$headers" copy/lib/clang/15/
cp -rL /usr/include/hip copy/include/
mkdir copy/bin
cp /usr/bin/llvm-spirv-15 copy/bin/
cp -L /usr/lib/*-linux-gnu/libLLVMSPIRVLib.so.15 copy/lib/
use_empty_cache
export HSACC_TOOLCHAIN=$PWD/copy
expect_equal "$(toolchain_field identity)" "$original"

# expect_changed COMPONENT: since the last call, this component changed and no other.
expect_changed() {
    local now
    now=$(toolchain_field identity)
    expect_equal "$(jq -r --argjson old "$original" 'keys[] as $k | select(.[$k] != $old[$k]) | $k' <<<"$now")" "$1"
    original=$now
}

# overwrite FILE OFFSET
overwrite() {
    touch -r "$1" stamp
    printf '\1' | dd of="$1" bs=1 seek="$2" conv=notrunc status=none
    touch -r stamp "$1"
}

overwrite copy/lib/clang/15/include/cuda_wrappers/new 5
expect_changed clang-headers
overwrite copy/lib/libLLVMSPIRVLib.so.15 9
expect_changed spirv-translator
touch copy/include/hip/amd_detail/added.h
mkdir -p copy/lib/clang/15/include/sanitizer && touch copy/lib/clang/15/include/sanitizer/unrelated.h
expect_changed hip-headers
# The loader does not read the section headers at the end.
library=$(toolchain_field library)
overwrite "$library" $(($(stat -c %s "$library") - 1))
expect_changed comgr

for memo in "$HSACC_CACHE_DIR"/toolchains/*/hip-headers.identity; do sed -i 's/^..../0000/' "$memo"; done
expect_equal "$(toolchain_field identity)" "$original"
hsacc_ok toolchain list -v
expect_stdout "^ +comgr +$(jq -r .comgr.sha256 <<<"$original")\$"
