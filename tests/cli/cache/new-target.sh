#!/bin/bash
# labels: compile
# Adding a target builds only that one.
source "$(dirname "$0")/../cache.sh"

kernel_after '#define VALUE 0x11111111' >k.cl
hsacc_quiet -mcpu=gfx906 k.cl
hsacc_ok -v -mcpu=gfx906,gfx1030 k.cl -o k.hipfb
expect_stderr 'cache hit for k.cl \(gfx906\)' 'cache miss for k.cl \(gfx1030\)' '^clang .*gfx1030'
expect_no_match "$STDERR" '^clang .*gfx906'
expect_bundle k.hipfb gfx906 gfx1030
