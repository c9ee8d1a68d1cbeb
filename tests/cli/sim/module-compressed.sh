#!/bin/bash
# HIP 6 loads a compressed bundle.
# labels: runtime
source "$(dirname "$0")/../lib.sh"

[[ -n ${TEST_RUNTIME_FOLDER-} ]] || skip "Debian 12's HIP reads no compressed bundles; './dev test-on conda' runs this"
fixture identify.cl
hsacc_quiet -mcpu=gfx906,gfx942 --offload-compress identify.cl -o small.hipfb
expect_equal "$(head -c 4 small.hipfb)" CCOB
load_module gfx942,gfx906 small.hipfb
expect_status 0
expect_equal "$(cat "$STDOUT")" $'GPU 0: gfx942 42\nGPU 1: gfx906 42'
