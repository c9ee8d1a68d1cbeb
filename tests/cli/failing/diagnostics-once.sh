#!/bin/bash
# An error names the user's file and line, once for all targets, without colour in a pipe.
# labels: compile
source "$(dirname "$0")/../lib.sh"

mkdir src
(cd src && fixture broken.cl)
hsacc_fails -mcpu=gfx803,gfx906,gfx1030 src/broken.cl
expect_count "$STDERR" 1 '^src/broken\.cl:2:12: error: .*no_such_name'
expect_count "$STDERR" 1 '\*out = no_such_name;'
expect_no_match "$STDERR" $'\e'
expect_no_temporary_name "$STDERR"
expect_files src/broken.cl
