#!/bin/bash
# However a build ends, its index calls no file ok that has been replaced.
source "$(dirname "$0")/../lib.sh"

printf '#if N == 2\n#include "stuck.h"\n#endif\nkernel void k(global int *p) { *p = N; }\n' >k.cl
echo '{"version": 1, "targets": ["gfx906"], "kernels": [{"name": "k", "sources": ["k.cl"], "matrix": {"N": [1]}}]}' >hsacc.json
for signal in INT TERM; do
    sed -i 's/\[1, 2\]/[1]/' hsacc.json
    hsacc_ok build
    before=$(sha256sum <out/k.N-1.gfx906.hsaco)
    sed -i 's/= N/= 7 + N/' k.cl
    sed -i 's/\[1\]/[1, 2]/' hsacc.json
    start_stuck_hsacc build -j1
    [[ $(sha256sum <out/k.N-1.gfx906.hsaco) != "$before" ]] || fail "the first output was not replaced"
    run jq -e 'all(.outputs[]; .status == "pending")' out/index.json
    expect_status 0
    kill -$signal "$pid"
    expect_stopped_by $signal
    sed -i 's/= 7 + N/= N/' k.cl
done
