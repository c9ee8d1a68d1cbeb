#!/bin/bash
# A quoted source line is no message, whatever it says.
# labels: compile
source "$(dirname "$0")/../lib.sh"

cat >k.cl <<'END'
kernel void k(global int *out) {
error: out[0] = 1.5;
warning: note: out[1] = 2.5; // k.cl:1: error: no
}
END
hsacc_ok -mcpu=gfx906,gfx1030 k.cl
expect_hsaco k.gfx906.hsaco gfx906 k
expect_count "$STDERR" 2 '^k\.cl:[23]:[0-9]+: warning: implicit'
expect_stderr '^( +2 \| )?error: out\[0\] = 1\.5;$'
expect_no_match "$STDERR" hsacc:
