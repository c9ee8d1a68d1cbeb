#!/bin/bash
# After SIGINT, only the unfinished jobs are built, and half-written files go.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

one_kernel '1, 2, 3' '#if N == 2' '#include "stuck.h"' '#endif'
start_stuck_hsacc build -j1
kill -INT "$pid"

expect_stopped_by INT
touch stuck.h out/.hsacc-0123456789abcdef out/.hsacc-notes
hsacc_ok build --dry-run
expect_equal "$(sort "$STDOUT" | xargs)" 'k.N-2.gfx906.hsaco k.N-3.gfx906.hsaco'
hsacc_quiet build
expect_equal "$(find out -maxdepth 1 -type f -printf '%P\n' | sort | xargs)" "$(echo .hsacc-notes index.json k.N-{1,2,3}.gfx906.hsaco)"
