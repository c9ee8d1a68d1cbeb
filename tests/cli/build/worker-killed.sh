#!/bin/bash
# A worker that is killed takes only the running job with it.
source "$(dirname "$0")/../lib.sh"

need pgrep
cat >k.cl <<'END'
#if N == 3
#include "stuck.h"
#endif
kernel void k(global int *out) { *out = N; }
END
echo '{"version": 1, "targets": ["gfx906"], "kernels": [{"name": "k", "sources": ["k.cl"], "matrix": {"N": [1, 2, 3, 4, 5, 6]}}]}' >hsacc.json
# With no cache folder, the toolchain's libraries are unpacked in the worker's own.
touch file
export HSACC_CACHE_DIR=$PWD/file/cache
for signal in KILL TERM; do
    rm -rf out stuck.h
    start_stuck_hsacc build --keep-going -j1 --no-cache
    rm stuck.h # a step that is tried again must not wait for it
    kill "-$signal" "$(pgrep -P "$pid")"
    status=0
    wait "$pid" || status=$?
    exec 3>&-
    expect_status 1
    expect_stderr '1 of 6 outputs failed'
    expect_equal "$(find out -name '*.hsaco' | wc -l)" 5
done
