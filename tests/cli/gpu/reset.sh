#!/bin/bash
# A reset fails the launch by that name, and is no crash.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

echo 'kernel void k(global volatile int *out) { for (;;) *out = 1; }' >k.cl
on_gpus_with '--timeout=1 --reset-on-timeout --json' 1 run k.cl --device=gpu --global 1 --arg 'out:out.bin:int[1]'
if [[ -n ${TEST_RUNTIME_FOLDER-} ]]; then
    expect_stderr "kernel 'k': simulated GPU 0 .* was reset"
else # Debian 12's ROCr does not listen for resets
    expect_stderr "it trapped"
fi
expect_json '.status == 1'
