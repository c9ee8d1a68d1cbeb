#!/bin/bash
# A plain compile for several targets waits for tokens too.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

two_waiting_jobs
sed -i 's/N == 1/defined __gfx906__/' k.cl
serve_tokens ''
MAKEFLAGS='-j3 --jobserver-auth=7,7' start_stuck_hsacc k.cl -DN=1 -mcpu=gfx906,gfx1030 -o k.hipfb
run timeout 0.3 tee second.h </dev/null
expect_status 124
printf x >&7
exec 4>second.h
kill -INT "$pid"
expect_stopped_by INT
expect_tokens x
