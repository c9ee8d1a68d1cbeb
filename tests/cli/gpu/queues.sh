#!/bin/bash
# The driver gives a process 127 queues on a GPU, and the library opens more devices than that.
# labels: runtime
source "$(dirname "$0")/../lib.sh"
source "$CLI_DIR/gpus.sh"

need "$BUILD_DIR/tests/cli/sim/plain-hsa"
with_runtime hsacc_ok sim -mcpu=gfx906 -- "$BUILD_DIR/tests/cli/sim/plain-hsa" queues
expect_stdout '^12[0-6] queues$' # ROCr has some of its own

echo 'kernel void store(global int *out, int number) { *out = number; }' >k.cl
hsacc_quiet -mcpu=gfx906 k.cl
hsacc_ok sim -mcpu=gfx906 -- "$BUILD_DIR/tests/cli/library/library-gpu-limits" devices k.hsaco
expect_stdout "^sum $((19 + 39 + 59 + 79 + 99 + 119 + 139))$"
