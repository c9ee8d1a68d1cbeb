#!/bin/bash
# Virtual GPUs of different targets each get their own entry of one bundle.
# labels: runtime
source "$(dirname "$0")/../lib.sh"

fixture identify.cl
hsacc_quiet -mcpu=gfx803,gfx906,gfx90a identify.cl -o all.hipfb
load_module gfx90a,gfx906 all.hipfb
expect_status 0
expect_equal "$(cat "$STDOUT")" $'GPU 0: gfx90a 42\nGPU 1: gfx906 42'
