#!/bin/bash
# -### prints the commands, and neither compiles nor writes.
# labels: compile
source "$(dirname "$0")/../lib.sh"

fixture broken.cl
hsacc_ok -mcpu=gfx906,gfx1030 '-###' -DANSWER=42 -MD broken.cl -o out/
cat "$STDOUT" "$STDERR" >"$SANDBOX/printed"
expect_match "$SANDBOX/printed" gfx906 gfx1030 ANSWER=42 'broken\.cl'
expect_no_match "$SANDBOX/printed" no_such_name
expect_no_temporary_name "$SANDBOX/printed"
expect_files broken.cl
expect_absent out
