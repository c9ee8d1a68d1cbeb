#!/bin/bash
# The public API compiles and links in memory, and prints nothing. The checks are in compile.c.
# labels: compile threads
source "$(dirname "$0")/../lib.sh"

echo 'int value(void) { return 42; }' >value.cl
hsacc_quiet -mcpu=gfx900,gfx906 -c --bundle value.cl -o objects
hsacc_quiet -mcpu=gfx900,gfx906 -emit-llvm --offload-compress value.cl -o compressed
hsacc_quiet -mcpu=gfx900 -emit-llvm --bundle value.cl -o other
run "$BUILD_DIR/tests/cli/library/library-compile"
expect_status 0
expect_no_match "$STDOUT" '^[^[]'
expect_no_match "$STDERR" '^[^[]'
