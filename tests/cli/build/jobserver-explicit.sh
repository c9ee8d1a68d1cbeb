#!/bin/bash
# With -j, jobs run without tokens.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

two_waiting_jobs
serve_tokens ''
MAKEFLAGS='-j3 --jobserver-auth=7,7' start_stuck_hsacc build -j2
timeout 20 tee second.h </dev/null
kill -INT "$pid"
expect_stopped_by INT
expect_tokens ''
