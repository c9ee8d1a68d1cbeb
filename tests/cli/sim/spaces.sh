#!/bin/bash
# hsacc, the program and TMPDIR may all have spaces in their paths, which LD_PRELOAD cannot hold.
source "$(dirname "$0")/../lib.sh"

need "$BUILD_DIR/tests/cli/sim/scenes"
mkdir -p 'my tools/bin' 'my files'
cp "$HSACC" 'my tools/bin'
cp -r "$BUILD_DIR/libexec" 'my tools'
cp "$BUILD_DIR/tests/cli/sim/scenes" 'my program'
TMPDIR="$PWD/my files" run 'my tools/bin/hsacc' sim -mcpu=gfx906 -- './my program' variables
expect_status 0
expect_stdout '^variables ok$'
rmdir 'my files'
