#!/bin/bash
# A library that does not load is named, by the check and by a compile.
source "$(dirname "$0")/../lib.sh"

use_empty_cache
fixture scale.cl
mkdir -p broken/lib
echo 'not a library' >broken/lib/libamd_comgr.so.2
run "$HSACC" toolchain check "--toolchain=$PWD/broken"
expect_status 1
cat "$STDOUT" "$STDERR" >printed
expect_match printed 'broken/lib/libamd_comgr'
hsacc_fails "--toolchain=$PWD/broken" -mcpu=gfx906 scale.cl
expect_stderr 'broken/lib/libamd_comgr'
