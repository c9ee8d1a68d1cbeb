#!/bin/bash
# Ctrl-C, which reaches the whole process group, leaves no file or process and keeps the earlier output.
source "$(dirname "$0")/../lib.sh"

echo '#include "stuck.h"' >k.cl
echo earlier | tee k.hsaco >earlier
start_stuck_hsacc -mcpu=gfx906 --no-cache -MD k.cl
kill -INT -- "-$pid"
expect_stopped_by INT
expect_no_match "$STDERR" 'crash'
expect_same k.hsaco earlier
expect_files k.cl k.hsaco earlier
