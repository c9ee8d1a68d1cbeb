#!/bin/bash
# SIGTERM, which reaches hsacc alone, ends its workers too and starts no further job.
source "$(dirname "$0")/../lib.sh"

fixture scale.cl
echo '#include "stuck.h"' >k.cl
start_stuck_hsacc -mcpu=gfx906 --no-cache --each -j1 k.cl scale.cl
kill -TERM "$pid"
expect_stopped_by TERM
expect_files k.cl scale.cl
