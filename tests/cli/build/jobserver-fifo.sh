#!/bin/bash
# A second job waits for a token from a fifo, and Ctrl-C gives the token back.
# shellcheck source=tests/cli/variants.sh
source "$(dirname "$0")/../variants.sh"

two_waiting_jobs
serve_tokens ''
MAKEFLAGS="-j3 --jobserver-auth=fifo:$SANDBOX/tokens" start_stuck_hsacc build
run timeout 0.3 tee second.h </dev/null
expect_status 124
printf x >&7
exec 4>second.h
expect_tokens ''
kill -INT "$pid"
expect_stopped_by INT
expect_tokens x
