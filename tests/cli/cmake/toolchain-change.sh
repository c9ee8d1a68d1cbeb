#!/bin/bash
# A changed comgr rebuilds the targets that use it.
# labels: cmake
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/cmake_projects.sh"

copy_system_toolchain "$PWD/own"
mkdir own/lib/clang
ln -s /usr/lib/llvm-15/lib/clang/15.* own/lib/clang/
kernel one
project NONE <<END
add_hsaco(own SOURCES one.cl TARGETS gfx906 TOOLCHAIN $PWD/own)
add_hsaco(other SOURCES one.cl TARGETS gfx906 TOOLCHAIN system)
END
use_empty_cache
configure
expect_built other own
touch own/lib/libamd_comgr.so.*
expect_built own
