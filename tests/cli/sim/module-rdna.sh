#!/bin/bash
# hipModuleLoad runs a wave32 module on a virtual RDNA GPU.
# labels: runtime
source "$(dirname "$0")/../lib.sh"

# Debian 12's HIP is older than gfx1100.
target=gfx1030
[[ -z ${TEST_RUNTIME_FOLDER-} ]] || target=gfx1100

fixture identify.cl
cp identify.cl identify.hip
for source in identify.cl identify.hip; do
    hsacc_quiet -mcpu=$target $source -o bare.hsaco
    load_module $target bare.hsaco
    expect_status 0
    expect_equal "$(cat "$STDOUT")" "GPU 0: $target 42"
done
